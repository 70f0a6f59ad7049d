# A mast on a hinge, and forks on a slider. `jounce play FILE` drives it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 6 deg/s.
# `jounce test-drive FILE` gives the load at which it tips.
name: My forklift
components:
  - Chassis:
      mass: 2400 kg
      size: [2, 1.1, 0.7] # length, width and height of the box that collides
      center_of_mass: [-0.35, 0, -0.05] # the further back, the more it lifts
  - ElectricMotor: {max_power: 15 kW, max_rpm: 5000, ratio: 28, regeneration: 0.6}
  - Governor: {speed: 15 km/h}
  - Bodywork: {style: none, color: "#e0562a"} # it shows its own colliders
children:
  front:
    position: [0.7, 0.5, -0.2] # the hub at rest, from the middle of the chassis box
    mirror: true # makes front.left and front.right
    components:
      - Wheel: {radius: 0.3, driven: true}
      - &rigid {Suspension: {travel_up: 0, travel_down: 0}} # springs would let a load tip it sooner
      - Tire: {side_grip: 0.5, stiffness: 3000 N/mm}
      - Brake
  rear:
    position: [-0.7, 0.5, -0.2]
    mirror: true
    components:
      - Wheel: {radius: 0.3}
      - Steering: {max_angle: -55 deg, half_lock_speed: 9 km/h} # negative, since it is at the rear
      - *rigid
      - Tire: {side_grip: 0.55, stiffness: 1500 N/mm}
  driver: {position: [-0.2, 0, 0.85], components: [Seat]}
  mast:
    position: [1.1, 0, -0.2] # its pivot
    components:
      - Body: {mass: 250 kg}
      - Hinge: {axis: [0, -1, 0], limits: [-5 deg, 10 deg]} # positive leans back
      - Actuator: {input: aux1, torque: 50 kN·m, speed: 6 deg/s} # the keys I and K
    children:
      rail: {position: [0, 0.3, 1.05], mirror: true, components: [Collider: {box: [0.1, 0.1, 2.5], color: gray}]}
      forks:
        position: [0.1, 0, -0.23]
        components:
          - Body: {mass: 100 kg}
          - Slider: {limits: [-0.04, 1.9]}
          - Actuator: {input: rise, force: 40 kN, speed: 0.4 m/s, ramp_time: 1} # Space and Left Shift
        children:
          carriage: {position: [0, 0, 0.25], components: [Collider: {box: [0.08, 0.9, 0.45], color: gray}]}
          tine: {position: [0.59, 0.26, 0], mirror: true, components: [Collider: {box: [1.1, 0.12, 0.04], friction: 0.7, color: silver}]}
