# Made to go sideways. Throttle and steering hold a drift; lifting off ends it.
name: Drift coupe
components:
  - Chassis: {mass: 1220, size: [4.3, 1.78, 1.08], center_of_mass: [0.08, 0, -0.31], drag_area: 0.66}
  - Engine: straight_six
  - Turbo: {extends: big, threshold: 0.3}
  - AntiLag
  - Nitrous: {bottles: 2, capacity: 450, flow: 150, recharge_rate: 30}
  - Gearbox: {extends: six_speed, final_drive: 3.9}
  - Differential: {axles: locked}
  - Handbrake: {side_grip: 0.7}
  - AntiLock
  - Drift
  - DriftPush: {multiplier: 1.3}
  - DriftStraightening: # in effect, a quick driver's counter-steer
      {strength: 12, exponent: 0.5, yaw_rate: 6, steered_angle: 27 deg, damping: 5.5}
  - SelfRighting
  - Bodywork: {style: coupe, color: "#e2591f"}
children:
  front:
    position: [1.35, 0.77, -0.47]
    mirror: true
    components:
      - Wheel: {radius: 0.32, mass: 19}
      - Steering: {max_angle: 42 deg, ackermann: 0.5, half_lock_speed: 36 km/h}
      - Suspension: sport
      - AntiRollBar
      - Tire: {extends: drift, side_grip: 0.95}
      - Brake: disc
  rear:
    position: [-1.35, 0.77, -0.47]
    mirror: true
    components:
      - Wheel: {radius: 0.32, mass: 19, driven: true}
      - Suspension: {extends: sport, stiffness: 44 N/mm}
      - Tire: {extends: drift, cornering_stiffness: 20}
      - CorneringCurves: {by_sideslip: [[0, 0.4], [0.3, 0.4], [1, 1]]} # loose, once in a drift
      - Brake: drum
  driver:
    position: [-0.15, 0.38, 0.05]
    components: [Seat]
