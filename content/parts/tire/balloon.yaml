# A huge, soft tire. It slides before it can tip a tall truck.
grip: 0.95
side_grip: 0.68
sliding_grip: 0.92
cornering_stiffness: 7
slip_stiffness: 10
rolling_resistance: 0.03
restitution: 0.85
