# Four pads and a fan. `jounce play FILE` drives it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 90 deg/s.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My hovercraft
components:
  - Chassis:
      mass: 450 kg
      size: [3.4, 2.1, 0.6] # length, width and height of the box that collides
      center_of_mass: [0, 0, -0.1] # from the middle of that box
      drag_area: 1.8 # more lowers its top speed
  - Turning: {max_rate: 90 deg/s} # at full steer
  - Stabilizer # keeps it level with the ground
  - SelfRighting
  - Bodywork: {color: "#2a9d8f"}
children:
  front:
    position: [1.35, 0.85, -0.3] # from the middle of the chassis box
    mirror: true # makes front.left and front.right
    components: &pad # names this list, to use it again below
      - Sensor: {direction: [0, 0, -0.8]} # it hovers at 60 % of this length
      - Thruster: {drag: 0.1, side_drag: 1.4} # less side drag slides wider in bends
  rear: {position: [-1.35, 0.85, -0.3], mirror: true, components: *pad}
  fan:
    position: [-1.5, 0, -0.1] # level with the centre of mass, or it would pitch
    components:
      - Thruster: {input: throttle, force: 3000 N}
  driver:
    position: [0.3, 0, 0.35]
    components: [Seat]
