# A 9-litre truck engine. It is meant to have a turbo.
torque_curve: [[600, 520], [1000, 720], [1400, 760], [1900, 720], [2200, 640], [2500, 480]]
inertia: 2
braking: 300
