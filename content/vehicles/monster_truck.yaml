# The raider, supercharged, on tires as tall as a person. Both axles steer.
name: Monster truck
extends: raider
components:
  - Chassis: {mass: 2800, size: [4.8, 2.2, 1.3], center_of_mass: [0, 0, -0.65], drag_area: 3.5}
  - Supercharger: {max_boost: 12 psi}
  - Gearbox: {final_drive: 11}
  - Governor: {speed: 120 km/h}
  - Bodywork: {style: pickup, color: "#7a2fb5"}
children:
  front:
    position: [1.75, 1.45, -0.95]
    components:
      - &wheel {Wheel: {radius: 0.84, width: 0.8, mass: 220}}
      - &spring {Suspension: {stiffness: 45 N/mm, bump_damping: 7000, rebound_damping: 8000, travel_up: 0.4, travel_down: 0.3}}
      - Tire: balloon
      - &brake {Brake: {torque: 9000}}
  rear:
    position: [-1.75, 1.45, -0.95]
    components:
      - *wheel
      - *spring
      - *brake
      - Tire: {extends: balloon, side_grip: 0.78, cornering_stiffness: 10}
      - Steering: {max_angle: -15 deg, half_lock_speed: 20 km/h}
  headlight: {position: [2.45, 0.36, -0.2]}
