# A two-seater that flies straight and level by itself. W opens the throttle; the arrows are the stick.
# `jounce play FILE` flies it, `jounce check FILE` finds mistakes, and `jounce test-drive FILE` measures it.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 15 deg.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My airplane
components:
  - Chassis:
      mass: 450 kg
      size: [3, 0.9, 0.9] # length, width and height of the box that collides
      center_of_mass: [0, 0, 0] # further back, it turns more readily, and then tumbles
      inertia: [700, 650, 1200] # in roll, pitch and yaw, with the wings and the tail
      drag_area: 0.3 # of all but the wings
  - Engine: {max_power: 80 hp, braking: 5}
  - Gearbox: {ratios: [0, 1]} # no reverse
  - Bodywork: {style: none, color: "#edae49"} # shows the colliders and the wings
children:
  propeller:
    position: [1.6, 0, 0]
    rotation: [0, 0, -1.3 deg] # a little to the right, against its own torque
    components: [Propeller] # sized and geared to suit the engine
  wing:
    position: [0, 0, -0.3] # a quarter of the way back from its leading edge
    components:
      - Wing:
          area: 12 # more lowers the stall speed
          span: 9 # more lengthens the glide
          camber: 4 deg
          dihedral: 9 deg # rolls it level again
          input: roll # ailerons
          flap: 4 deg
          trim: -0.01 # a little to the right
  boom: {position: [-2.7, 0, 0.2], components: [Collider: {box: [2.6, 0.2, 0.2]}]}
  tail:
    position: [-3.8, 0, 0.2]
    rotation: [0, 1 deg, 0] # nose down; more of this slows its hands-off speed
    components: [Wing: {area: 1.6, stall_angle: 26 deg, input: pitch, flap: 16 deg}]
  fin:
    position: [-3.8, 0, 0.8]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 0.9, span: 1.1, input: steer}]
  nose:
    position: [1.2, 0, -0.9]
    components: [Wheel: {radius: 0.2}, Steering: {max_angle: 25 deg, half_lock_speed: 7}]
  main:
    position: [-0.3, 1.1, -0.9] # just behind the centre of mass, so that the nose can rise
    mirror: true
    components: [Wheel: {radius: 0.2}, Brake]
  driver:
    position: [0.2, 0, 0.4]
    components: [Seat]
