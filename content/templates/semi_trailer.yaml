# A flatbed for a fifth wheel. `jounce play FILE` tows it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 9 t.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My semi trailer
components:
  - Chassis:
      mass: 9 t
      size: [12, 2.5, 0.3] # length, width and height of the box that collides
      center_of_mass: [0, 0, 0.2] # between the kingpin and the axles, which share its weight
  - AntiLock
  - Bodywork: {style: trailer, color: "#2a9d8f"}
children:
  kingpin:
    position: [4.8, 0, -0.2] # 1.2 m above the road, as the stock fifth wheel is
    components: [Kingpin] # with two legs, on which it stands while it is uncoupled
  front:
    position: [-2.2, 1.03, -0.88] # the hub at rest, from the middle of the chassis box
    mirror: true # makes front.left and front.right
    components: &axle # names this list, to use it again below
      - Wheel: {radius: 0.52}
      - Suspension: {extends: leaf, stiffness: 400 N/mm}
      - Tire: haulage
      - Brake
  rear: {position: [-3.4, 1.03, -0.88], mirror: true, components: *axle}
