# A half-track: steered wheels in front, and tracks behind that follow them round a bend.
name: Half-track
components:
  - Chassis: {mass: 6 t, size: [5.8, 2, 1.9], center_of_mass: [0, 0, -0.7], drag_area: 4}
  - Engine: {extends: diesel, braking: 200}
  - Gearbox: {ratios: [-5, 0, 5, 2.9, 1.7, 1], final_drive: 4.6}
  - SkidSteer: {min_radius: 7.5} # Without it, the tracks would push the front wheels straight on.
  - Governor: {speed: 60 km/h}
  - Bodywork: {style: lorry, color: "#a8935f"}
children:
  front:
    position: [2, 0.9, -1.15]
    mirror: true
    components:
      - Wheel: {radius: 0.5, width: 0.3}
      - Steering: {max_angle: 26 deg}
      - Tire: haulage
      - Brake
  track:
    position: [-1.2, 0.9, -1.35]
    mirror: true
    components: [Track]
    children:
      sprocket: {position: [1.5, 0, 0.25], components: [Idler: {radius: 0.28}]}
      first:
        position: [0.93, 0, 0]
        components: &road_wheel
          - Wheel: {radius: 0.3, width: 0.36, mass: 50, driven: true}
          - Tire: {grip: 1, side_grip: 0.7, sliding_grip: 0.95, cornering_stiffness: 10, rolling_resistance: 0.03}
          - Brake
      second: {position: [0.31, 0, 0], components: *road_wheel}
      third: {position: [-0.31, 0, 0], components: *road_wheel}
      fourth: {position: [-0.93, 0, 0], components: *road_wheel}
      idler: {position: [-1.5, 0, 0.25], components: [Idler: {radius: 0.28}]}
  driver: {position: [2, 0.5, 0.4], components: [Seat]}
