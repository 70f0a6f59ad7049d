# Two tracks and a turret. `jounce play FILE` drives it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 40 deg/s.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My tank
components:
  - Chassis: {mass: 7 t, size: [4.2, 1.7, 0.8]} # the box that collides
  - Engine: {max_power: 240 kW}
  - TorqueConverter
  - Gearbox: {final_drive: 14}
  - Drivetrain: {stop_speed: 1.5} # below this, the brakes hold it and it turns on the spot
  - SkidSteer: {turn_rate: 50 deg/s} # steers by the difference between its tracks
  - Governor: {speed: 55 km/h}
  - SelfRighting
  - Bodywork: {style: none, color: "#a8935f"} # shows its colliders
children:
  track:
    position: [0, 1.1, -0.55] # from the middle of the chassis box
    mirror: true # makes track.left and track.right, each with all that is below it
    components: [Track] # a belt round its children
    children:
      idler: {position: [2.05, 0, 0.35], components: [Idler: {radius: 0.27}]} # raised, to climb steps
      first:
        position: [1.35, 0, 0]
        components: &road_wheel # names this list, to use it again below
          - Wheel: {radius: 0.38, width: 0.42, driven: true}
          - Tire: {grip: 1, side_grip: 0.7, sliding_grip: 0.95, rolling_resistance: 0.035} # the belt's grip
          - Suspension: {travel_up: 0.22}
          - Brake
      second: {position: [0.45, 0, 0], components: *road_wheel}
      third: {position: [-0.45, 0, 0], components: *road_wheel}
      fourth: {position: [-1.35, 0, 0], components: *road_wheel}
      sprocket: {position: [-2.05, 0, 0.35], components: [Idler: {radius: 0.27}]}
  driver: {position: [1.4, 0.4, 0.3], components: [Seat]} # with no gunner's seat, the driver fires
  turret:
    position: [-0.2, 0, 0.7] # a joint is at its entity's origin
    components:
      - Body: {mass: 1200}
      - Collider: {cylinder: [0.75, 0.55]}
      - Hinge
      - Actuator: {torque: 6 kN·m, speed: 60 deg/s}
      - Aiming # follows the view
    children:
      gun:
        position: [0.6, 0, 0.05]
        components:
          - Body: {mass: 200}
          - Hinge: {axis: [0, -1, 0], limits: [-5 deg, 35 deg]}
          - Actuator: {torque: 12 kN·m, speed: 30 deg/s}
          - Aiming
        children:
          barrel: {position: [1, 0, 0], rotation: [0, 90 deg, 0], components: [Collider: {capsule: [0.08, 2]}]}
          muzzle: {position: [2, 0, 0], components: [Launcher: {speed: 120}]} # fires along the barrel, and recoils
