# It turns to where the pilot looks. Throttle, strafe and rise move it; hands off, it hovers.
name: Copter
components:
  - Chassis: {mass: 700, size: [3.6, 1.6, 1.7], center_of_mass: [0, 0, -0.25], drag_area: 4}
  - Copter: {rise_force: 3000, damping: [0.7, 1.2, 1.8]}
  - Wobble
  - Health: {harmless_speed: 7, respawn_time: 8}
  - Bodywork: {color: "#d9483b"}
children:
  driver:
    position: [0.7, 0.35, 0.1]
    components: [Seat]
  passenger:
    position: [0.7, -0.35, 0.1]
    components: [Seat]
