# 6.2 litres, 320 kW, with torque everywhere.
torque_curve: [[700, 380], [2000, 510], [3500, 565], [4500, 575], [5700, 535], [6300, 470]]
inertia: 0.3
