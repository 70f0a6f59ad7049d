# Tall blocks and soft walls.
grip: 0.95
side_grip: 0.85
sliding_grip: 0.9
cornering_stiffness: 10
slip_stiffness: 14
rolling_resistance: 0.02
