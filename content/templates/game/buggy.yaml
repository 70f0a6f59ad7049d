# Save this file while you play, and the buggy changes under you.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 150 hp.
# What is left out is sized to suit the rest: `jounce show buggy.yaml --derived` tells how.
name: Buggy
components:
  - Chassis: {mass: 750 kg, size: [3.6, 1.7, 1.0], center_of_mass: [0, 0, -0.5]}
  - Engine: {max_power: 190 hp, max_rpm: 7000}
  - Gearbox: five_speed # `jounce list` names the stock parts
  - Differential: {axles: limited_slip, center: limited_slip}
  - Handbrake
  # Keys are all or nothing, and these make that drivable. Delete them for a wilder ride.
  - AntiLock
  - TractionControl
  - StabilityControl
  - SelfRighting
  - Bodywork: {style: desert_truck, color: "#ff6b1a"}
children:
  front:
    position: [1.25, 0.9, -0.38] # the hub at rest, from the middle of the chassis box
    mirror: true # makes front.left and front.right
    components:
      - Wheel: {radius: 0.4, width: 0.3, driven: true}
      - Steering: {max_angle: 38 deg, half_lock_speed: 70 km/h} # less lock at speed
      - Suspension: &springs {stiffness: 24 N/mm, damping: 2600, travel_up: 20 cm}
      - AntiRollBar
      - Tire: {extends: sport, grip: 1.25}
      - Brake: {torque: 1800 Nm}
  rear:
    position: [-1.2, 0.9, -0.38]
    mirror: true
    components:
      - Wheel: {radius: 0.4, width: 0.34, driven: true}
      - Suspension: *springs
      - Tire: {extends: sport, grip: 1.35} # more than the front, so the nose lets go first
      - Brake: {torque: 700 Nm}
  driver:
    position: [0.1, 0.35, 0.1]
    components: [Seat]
