# A rear-drive electric fastback. It is heavy, low and quick, and slows by itself when you lift.
name: Electric
components:
  - Chassis: {mass: 1720, size: [4.7, 1.85, 1.2], center_of_mass: [-0.02, 0, -0.44], drag_area: 0.52}
  - ElectricMotor:
      max_torque: 400 Nm
      max_power: 210 kW
      max_rpm: 16000
      ratio: 9
      efficiency: 0.9
      regeneration: 0.25
  - Battery: {capacity: 60 kWh, max_power: 250 kW}
  - AntiLock
  - TractionControl
  - StabilityControl
  - SelfRighting
  - Bodywork: {style: fastback, color: "#dfe6e9"}
children:
  front:
    position: [1.5, 0.79, -0.54]
    mirror: true
    components:
      - Wheel: {radius: 0.34, width: 0.235, mass: 22}
      - Steering: {max_angle: 35 deg, half_lock_speed: 50 km/h}
      - Suspension: {extends: sport, stiffness: 44 N/mm}
      - AntiRollBar
      - Tire: {extends: touring, rolling_resistance: 0.009}
      - Brake: disc
  rear:
    position: [-1.46, 0.79, -0.54]
    mirror: true
    components:
      - Wheel: {radius: 0.34, width: 0.255, mass: 23, driven: true}
      - Suspension: {extends: sport, stiffness: 48 N/mm}
      - Tire: {extends: touring, grip: 1.15, cornering_stiffness: 20, rolling_resistance: 0.009}
      - Brake: {extends: disc, torque: 900}
  driver:
    position: [0.15, 0.4, 0.1]
    components: [Seat]
