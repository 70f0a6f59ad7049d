# A tractor with a fifth wheel. `jounce play FILE` drives it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 90 km/h.
# `jounce test-drive FILE` tries it with the stock `semi_trailer`.
name: My semi
components:
  - Chassis:
      mass: 6500 kg
      size: [6, 1.1, 0.5] # only its frame, which must pass under a trailer
      center_of_mass: [0.5, 0, 0.25] # from the middle of that box
      inertia: [5000, 20000, 20000] # in roll, pitch and yaw, with its cab
      drag_area: 5.5
  - Engine: diesel # a stock part; `jounce list` shows the others
  - Turbo: diesel
  - Gearbox: haulage
  - Governor: {speed: 90 km/h}
  - AntiLock
  - TractionControl
  - Bodywork: {style: none, color: "#2b6fd6"} # it shows its own colliders
children:
  front:
    position: [1.7, 1.03, -0.2] # the hub at rest
    mirror: true # makes front.left and front.right
    components:
      - Wheel: {radius: 0.52}
      - Steering: {max_angle: 40 deg, half_lock_speed: 35 km/h}
      - Suspension: {extends: leaf, stiffness: 300 N/mm}
      - AntiRollBar
      - Tire: {extends: haulage, side_grip: 0.5}
      - Brake
  rear: # What is left out would be sized for the tractor alone, so give what a trailer needs.
    position: [-2.1, 0.92, -0.2]
    mirror: true
    components:
      - Wheel: {radius: 0.52, width: 0.6, driven: true}
      - Suspension: {extends: leaf, stiffness: 550 N/mm, damping: 26000}
      - AntiRollBar
      - Tire: {extends: haulage, load_sensitivity: 0.1, stiffness: 1600 N/mm}
      - Brake: {torque: 11 kN·m}
  fifth_wheel: {position: [-1.55, 0, 0.48], components: [FifthWheel]} # 1.2 m above the road
  cab: # A trailer's corners swing within 2 m of the fifth wheel.
    position: [1.9, 0, 1.45]
    components: [Collider: {box: [2.2, 2.4, 2.2]}]
    children:
      windows: {position: [0.4, 0, 0.5], components: [Visual: {box: [1.44, 2.44, 0.8], finish: glass}]}
  driver: {position: [2.1, 0.6, 1.6], components: [Seat]}
