# Smooth ice.
grip: 0.1
color: "#c4e2f0"
texture: ice
