# Under a corner of a tonne and a half.
stiffness: 220 N/mm
damping: 14000
travel_up: 14 cm
travel_down: 14 cm
