# A racing slick: great grip, and little warning.
grip: 1.5
sliding_grip: 0.75
cornering_stiffness: 28
slip_stiffness: 30
rolling_resistance: 0.016
