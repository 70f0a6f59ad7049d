# For jumps: soft, with firm damping to take the landing.
stiffness: 30 N/mm
bump_damping: 3800
rebound_damping: 4200
travel_up: 26 cm
travel_down: 20 cm
