# A dry, mown field.
grip: 0.5
rolling_resistance: 0.04
color: "#5f8f45"
texture: grass
