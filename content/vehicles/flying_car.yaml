# A car with one more component. Switch `fly` on to take off, and off again once it is down.
name: Flying car
extends: hatchback
components:
  - Copter: {damping: [0.6, 1.2, 1.8]}
  - Bodywork: {style: coupe, color: "#35b6c9"}
