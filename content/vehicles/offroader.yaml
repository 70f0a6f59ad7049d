# A desert pickup with long wishbones at the front and a live axle at the rear.
name: Offroader
components:
  - Chassis: {mass: 1900, size: [4.8, 1.9, 1.25], center_of_mass: [0.15, 0, -0.5], drag_area: 1.6}
  - Engine: v8
  - Gearbox: {extends: five_speed, final_drive: 4.8}
  - Drivetrain: {split: 0.55}
  - Differential: {axles: limited_slip, center: limited_slip}
  - Governor: {speed: 165 km/h}
  - AntiLock
  - TractionControl: {slip: 0.2}
  - StabilityControl: {threshold: 7 deg, band: 5 deg}
  - SelfRighting
  - Bodywork: {style: desert_truck, color: "#e0a21f"}
children:
  front:
    position: [1.6, 0.98, -0.8]
    mirror: true
    components:
      - Wheel: {radius: 0.46, width: 0.34, mass: 45, driven: true, gyroscopic: true}
      - Steering: {max_angle: 33 deg, half_lock_speed: 50 km/h}
      - DoubleWishbone: # each point is from the left hub at rest
          upper_front: [0.16, -0.64, 0.25]
          upper_rear: [-0.22, -0.64, 0.22]
          upper_outer: [-0.025, -0.15, 0.19]
          lower_front: [0.26, -0.8, 0.0]
          lower_rear: [-0.3, -0.8, 0.0]
          lower_outer: [0.01, -0.1, -0.14]
          tie_inner: [0.18, -0.76, 0.074]
          tie_outer: [0.18, -0.1, -0.03]
      - Alignment: {camber: -0.5 deg, toe: 0.1 deg}
      - Suspension: {bump_damping: 7500, rebound_damping: 9000, travel_up: 26 cm, travel_down: 18 cm}
      - SpringDamper: # dual-rate coils: soft over ruts, and firm for a landing
          motion_ratio: 0.7
          spring_curve: [[0, 0], [9 cm, 6300], [18 cm, 17000]]
      - AntiRollBar
      - Tire: {extends: all_terrain, grip_sensitivity: 0.1, camber_stiffness: 0.8, pneumatic_trail: 4 cm}
      - Brake: {torque: 4000}
  rear:
    position: [-1.5, 0.98, -0.8]
    mirror: true
    components:
      - Wheel: {radius: 0.46, width: 0.34, mass: 70, driven: true, gyroscopic: true} # with half the axle
      - SolidAxle: {roll_center: 0.45, pivot: [1.4, -0.5, 0.18], spring_track: 1.3, roll_steer: 0.04}
      - Suspension: {bump_damping: 3400, rebound_damping: 4000, travel_up: 26 cm, travel_down: 22 cm}
      - SpringDamper: {spring_curve: [[0, 0], [13 cm, 4200], [26 cm, 12000]]}
      - Tire: {extends: all_terrain, side_grip: 0.95, cornering_stiffness: 13, grip_sensitivity: 0.1}
      - Brake: {torque: 1600}
  driver:
    position: [0.3, 0.45, 0.15]
    components: [Seat]
