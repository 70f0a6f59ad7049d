# A single-seater with wings, on wishbones, five links and Magic Formula slicks.
name: Race car
components:
  - Chassis: {mass: 620, size: [4.4, 1.4, 0.82], center_of_mass: [-0.2, 0, -0.21], drag_area: 1.1}
  - Downforce: {area: 2.6, balance: 0.62}
  - Engine: {max_power: 250 kW, max_power_rpm: 9000, max_rpm: 9600, idle_rpm: 1500, inertia: 0.1}
  - Gearbox: {extends: twin_clutch, first_ratio: 2.9, ratio_rate: -0.2, gears: 6, final_drive: 4.1}
  - Differential: {axles: limited_slip}
  - AntiLock
  - TractionControl
  - StabilityControl
  - SelfRighting
  - Bodywork: {style: formula, color: "#ff7a1a"}
children:
  front:
    position: [1.35, 0.8, -0.19]
    mirror: true
    components:
      - Wheel: {radius: 0.32, width: 0.26, mass: 16, gyroscopic: true}
      - Steering: {max_angle: 26 deg, half_lock_speed: 75 km/h}
      - DoubleWishbone: # each point is from the left hub at rest
          upper_front: [0.14, -0.58, 0.105]
          upper_rear: [-0.3, -0.56, 0.085]
          upper_outer: [-0.016, -0.11, 0.14]
          lower_front: [0.18, -0.64, -0.11]
          lower_rear: [-0.36, -0.62, -0.11]
          lower_outer: [0.012, -0.07, -0.12]
          tie_inner: [0.1, -0.6, 0.035]
          tie_outer: [0.1, -0.09, 0.06]
      - Alignment: {camber: -2.5 deg, toe: -0.05 deg}
      - Suspension: {stiffness: 95 N/mm, travel_up: 6 cm, travel_down: 5 cm}
      - &coilover
        SpringDamper: # a rising rate carries the downforce, and the dampers blow off over kerbs
          motion_ratio: 0.8
          ratio_curve: [[-5 cm, 0.95], [6 cm, 1.06]]
          damper_curve: [[-1, -4200], [-0.1, -700], [0.1, 500], [1, 2800]]
      - AntiRollBar: {stiffness: 40 N/mm}
      - MagicFormula: slick
      - Brake: {torque: 2400}
  rear:
    position: [-1.45, 0.78, -0.18]
    mirror: true
    components:
      - Wheel: {radius: 0.33, width: 0.36, mass: 19, driven: true, gyroscopic: true}
      - MultiLink:
          upper_front_inner: [0.38, -0.52, 0.12]
          upper_front_outer: [0.03, -0.14, 0.14]
          upper_rear_inner: [-0.1, -0.6, 0.09]
          upper_rear_outer: [-0.03, -0.13, 0.14]
          lower_front_inner: [0.45, -0.56, -0.08]
          lower_front_outer: [0.04, -0.1, -0.12]
          lower_rear_inner: [-0.08, -0.66, -0.11]
          lower_rear_outer: [-0.02, -0.1, -0.12]
          tie_inner: [-0.2, -0.65, -0.02]
          tie_outer: [-0.14, -0.11, 0]
      - Alignment: {camber: -1.5 deg, toe: 0.15 deg}
      - Suspension: {stiffness: 130 N/mm, travel_up: 6 cm, travel_down: 5 cm}
      - *coilover
      - MagicFormula: {extends: slick, grip_scale: 1.12} # wider, so the nose lets go first
      - Brake: {torque: 1200}
  driver:
    position: [0.08, 0, 0.04]
    scale: 0.75 # sits low, as if reclining
    components: [Seat]
