# An off-roader with a V8, four-wheel drive and the travel to land a jump.
name: Raider
components:
  - Chassis: {mass: 1600, size: [4.2, 2.0, 1.15], center_of_mass: [0.05, 0, -0.35], drag_area: 1.5}
  - Engine: v8
  - Gearbox: {extends: five_speed, final_drive: 4.6}
  - Drivetrain: {split: 0.55}
  - Differential: {axles: limited_slip, center: limited_slip}
  - Governor: {speed: 170 km/h}
  - AntiLock
  - TractionControl: {slip: 0.2} # loose ground wants some wheelspin
  - StabilityControl: {threshold: 7 deg, band: 5 deg}
  - SelfRighting
  - Health: {full: 150, respawn_time: 8}
  - Bodywork: {style: buggy, color: "#6b7a3a"}
children:
  front:
    position: [1.45, 0.98, -0.55]
    mirror: true
    components:
      - Wheel: {radius: 0.45, width: 0.32, mass: 38, driven: true}
      - Steering: {max_angle: 34 deg, half_lock_speed: 50 km/h}
      - Suspension: long_travel
      - AntiRollBar
      - Tire: all_terrain
      - Brake: {torque: 3400}
  rear:
    position: [-1.4, 0.98, -0.55]
    mirror: true
    components:
      - Wheel: {radius: 0.45, width: 0.32, mass: 38, driven: true}
      - Suspension: long_travel
      - Tire: {extends: all_terrain, side_grip: 0.92, cornering_stiffness: 13}
      - Brake: {torque: 1300}
  driver:
    position: [0.1, 0.45, 0.15]
    components: [Seat]
  gunner:
    position: [0.1, -0.45, 0.15]
    components: [Seat: {camera: orbit}]
  headlight:
    position: [1.95, 0.36, -0.1]
    rotation: [0, 3 deg, 5 deg]
    mirror: true
    components: [Headlight]
  launcher:
    position: [-0.9, 0, 0.85]
    components: [Launcher]
