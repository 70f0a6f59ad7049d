# Light, front-drive and hard to upset: pushed too far, it only runs wide.
name: Hatchback
components:
  - Chassis: {mass: 1050, size: [3.9, 1.72, 1.22], center_of_mass: [0.28, 0, -0.35], drag_area: 0.66}
  - Engine: inline_four
  - Gearbox: {extends: five_speed, final_drive: 4.1}
  - Handbrake: {side_grip: 0.8} # for handbrake turns
  - AntiLock
  - TractionControl
  - StabilityControl
  - SelfRighting
  - Bodywork: {style: hatchback, color: "#e8b923"}
children:
  front:
    position: [1.22, 0.75, -0.55]
    mirror: true
    components:
      - Wheel: {radius: 0.3, mass: 17, driven: true}
      - Steering: {max_angle: 36 deg, half_lock_speed: 45 km/h} # a key gives less lock at speed
      - Suspension: comfort
      - AntiRollBar
      - Tire: touring
      - Brake: {torque: 1600}
  rear:
    position: [-1.26, 0.75, -0.55]
    mirror: true
    components:
      - Wheel: {radius: 0.3, mass: 16}
      - Suspension: {extends: comfort, stiffness: 22 N/mm, bump_damping: 1500, rebound_damping: 2100}
      - Tire: {extends: touring, grip: 1.0, cornering_stiffness: 19}
      - Brake: {extends: drum, torque: 420}
  driver:
    position: [0.1, 0.38, 0.1]
    components: [Seat]
