# A hard tire that loses little in a slide, so that a slide can be steered.
grip: 1.0
sliding_grip: 0.95
cornering_stiffness: 17
