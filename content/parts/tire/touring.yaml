# An all-season road tire: mild, and forgiving past its peak.
grip: 0.95
sliding_grip: 0.85
cornering_stiffness: 14
rolling_resistance: 0.011
