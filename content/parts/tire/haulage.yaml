# A truck tire, made to last.
grip: 0.8
side_grip: 0.65
sliding_grip: 0.85
cornering_stiffness: 8
slip_stiffness: 14
rolling_resistance: 0.008
