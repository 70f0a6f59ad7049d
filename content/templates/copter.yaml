# It turns to where its pilot looks and, hands off, it hovers.
# `jounce play FILE` flies it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 90 deg/s.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My copter
components:
  - Chassis:
      mass: 600 kg
      size: [3.4, 1.5, 1.6] # length, width and height of the box that collides
      center_of_mass: [0, 0, -0.25] # from the middle of that box
      drag_area: 3.5 # more lowers its top speed
  - Copter: # it always holds up its own weight; these forces come on top
      thrust: 5000 N # forward and back
      strafe_force: 4000 N # to the side
      rise_force: 2800 N # up and down
      damping: [0.7, 1.2, 1.8] # how soon it stops in each of those, once you let go
      max_yaw_rate: 100 deg/s
  - Wobble # buffets it a little; delete it for a steady hover
  - Bodywork: {color: "#edae49"}
children:
  driver:
    position: [0.7, 0, 0.1] # from the middle of the chassis box
    components: [Seat]
