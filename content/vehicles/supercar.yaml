# A mid-engined V12 with four-wheel drive, slicks and wings. The faster it goes, the more it grips.
name: Supercar
components:
  - Chassis: {mass: 1450, size: [4.45, 2.0, 0.92], center_of_mass: [-0.15, 0, -0.26], drag_area: 0.8}
  - Downforce: {area: 1.6, balance: 0.62}
  - Engine: v12
  - Gearbox: twin_clutch
  - Drivetrain: {split: 0.7} # 70 % to the rear
  - Differential: {axles: limited_slip, center: limited_slip}
  - Governor: {speed: 330 km/h}
  - AntiLock
  - TractionControl
  - StabilityControl
  - SelfRighting
  - Bodywork: {style: supercar, color: "#c8102e"}
children:
  front:
    position: [1.45, 0.86, -0.36]
    mirror: true
    components:
      - Wheel: {radius: 0.34, width: 0.26, mass: 21, driven: true}
      - Steering: {max_angle: 32 deg, half_lock_speed: 60 km/h}
      - Suspension: {extends: race, stiffness: 80 N/mm}
      - AntiRollBar
      - Tire: {extends: slick, grip: 1.35, cornering_stiffness: 24}
      - Brake: carbon
  rear:
    position: [-1.45, 0.84, -0.35]
    mirror: true
    components:
      - Wheel: {radius: 0.35, width: 0.34, mass: 24, driven: true}
      - Suspension: race
      - Tire: slick
      - Brake: {extends: carbon, torque: 1500}
  driver:
    position: [0.2, 0.4, 0]
    components: [Seat]
