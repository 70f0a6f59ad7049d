# A packed, dry track.
grip: 0.65
rolling_resistance: 0.025
color: "#8a6844"
texture: dirt
