# 2.5 litres, 140 kW: smooth, with a broad plateau.
torque_curve: [[750, 160], [1500, 200], [2500, 232], [3500, 245], [4750, 243], [5900, 227], [6500, 198]]
inertia: 0.16
