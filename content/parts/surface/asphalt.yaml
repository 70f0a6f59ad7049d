# Dry tarmac: the measure for all grip.
grip: 1
color: "#55585e"
texture: asphalt
