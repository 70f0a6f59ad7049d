# About 1.8 Hz under a corner of 330 kg.
stiffness: 50 N/mm
bump_damping: 3200
rebound_damping: 4400
travel_up: 8 cm
travel_down: 9 cm
