# Stiff enough to carry downforce.
stiffness: 95 N/mm
bump_damping: 5500
rebound_damping: 7000
travel_up: 6 cm
travel_down: 7 cm
