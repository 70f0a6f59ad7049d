# An 18 m pusher bus: its tail is a body on a ball joint, and the engine drives the tail's axle.
name: Articulated bus
components:
  - Chassis: {mass: 9500, size: [10.4, 2.5, 2.7], center_of_mass: [0, 0, -0.6], drag_area: 5}
  - Engine: diesel
  - Turbo: diesel
  - Gearbox: haulage
  - Governor: {speed: 80 km/h}
  - AntiLock
  - TractionControl
  - Bodywork: {style: none, color: "#c8372d"}
children:
  front:
    position: [2.6, 1.1, -1.2]
    mirror: true
    components:
      - Wheel: {radius: 0.5}
      - Steering: {max_angle: 40 deg, half_lock_speed: 35 km/h}
      - Tire: {extends: haulage, side_grip: 0.55, cornering_stiffness: 6}
      - &spring {Suspension: {extends: leaf, stiffness: 350 N/mm, damping: 25000}}
      - Brake
  middle: {position: [-3.3, 1.1, -1.2], mirror: true, components: [Wheel: {radius: 0.5}, Tire: haulage, *spring, Brake]}
  driver: {position: [4.3, 0.7, 0.2], components: [Seat]}
  windows: {position: [0.22, 0, 0.45], components: [Visual: {box: [10, 2.54, 1.1], finish: glass}]}
  lamp: {position: [5.2, 0.9, -0.8], components: [Visual: {box: [0.05, 0.4, 0.2], finish: headlight, symmetric: true}]}
  bellows: {position: [-5.7, 0, 0], components: [Visual: {box: [2, 2.3, 2.6], bevel: 0.3, finish: trim}]}
  tail:
    position: [-5.7, 0, -0.8] # the turntable
    components:
      - Body: {mass: 6800, center_of_mass: [-3.6, 0, 0.2]}
      - BallJoint: {max_roll: 0, max_pitch: 11 deg, max_yaw: 54 deg}
    children:
      shell: {position: [-3.6, 0, 0.8], components: [Collider: {box: [6.2, 2.5, 2.7]}]}
      rear:
        position: [-4.5, 1.1, -0.4]
        mirror: true
        components: [Wheel: {radius: 0.5, driven: true}, Tire: haulage, *spring, Brake]
      windows: {position: [-3.72, 0, 1.25], components: [Visual: {box: [6, 2.54, 1.1], finish: glass}]}
      lamp: {position: [-6.7, 1, 0.2], components: [Visual: {box: [0.05, 0.25, 0.5], finish: brake_light, symmetric: true}]}
