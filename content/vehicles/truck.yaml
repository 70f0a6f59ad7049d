# Nine tonnes on six driven wheels: slow to start, slow to stop, and it climbs almost anything.
name: Truck
components:
  - Chassis: {mass: 8300, size: [7.2, 2.45, 2.3], center_of_mass: [0.35, 0, -0.7], drag_area: 5}
  - Engine: diesel
  - Turbo: diesel
  - Gearbox: haulage
  - Drivetrain: {shares: [0.3, 0.35, 0.35]} # front axle first
  - Differential: {axles: limited_slip, center: limited_slip, preload: 600}
  - Governor: {speed: 110 km/h}
  - AntiLock
  - TractionControl
  - StabilityControl: {threshold: 5 deg}
  - SelfRighting: {time: 4}
  - Bodywork: {style: lorry, color: "#2e7d5b"}
children:
  front:
    position: [2.45, 1.05, -1.15]
    mirror: true
    components:
      - &wheel {Wheel: {radius: 0.55, width: 0.38, mass: 120, driven: true}}
      - Steering: {max_angle: 38 deg, half_lock_speed: 40 km/h}
      - Suspension: leaf
      - AntiRollBar
      - Tire: haulage
      - Brake: {extends: air, torque: 11000}
  middle:
    position: [-1.05, 1.05, -1.15]
    mirror: true
    components: &bogie
      - *wheel
      - Suspension: {extends: leaf, stiffness: 160 N/mm}
      - Tire: {extends: haulage, side_grip: 0.72, cornering_stiffness: 10}
      - Brake: {extends: air, torque: 4500}
  rear: {position: [-2.35, 1.05, -1.15], mirror: true, components: *bogie}
  driver:
    position: [2.5, 0.6, 0.45]
    components: [Seat]
  hitch:
    position: [-3.8, 0, -0.95]
    components: [Hitch]
