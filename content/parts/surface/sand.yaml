# Loose enough to drag at the wheels.
grip: 0.55
rolling_resistance: 0.12
color: "#d8c28a"
texture: sand
