# A summer performance tire.
grip: 1.1
sliding_grip: 0.82
cornering_stiffness: 18
slip_stiffness: 22
