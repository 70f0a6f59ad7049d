# About 1.4 Hz under a corner of 350 kg.
stiffness: 30 N/mm
bump_damping: 2200
rebound_damping: 3200
travel_up: 11 cm
travel_down: 12 cm
