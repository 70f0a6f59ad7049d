# A rear-drive car. `jounce play FILE` drives it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 150 hp.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My car
components:
  - Chassis:
      mass: 1250 kg # without the wheels
      size: [4.3, 1.8, 1.1] # length, width and height of the box that collides
      center_of_mass: [0.1, 0, -0.3] # from the middle of that box; lower is harder to roll
  - Engine: {max_power: 180 hp, max_rpm: 7000} # or a stock part, as in `- Engine: v8`
  # - Turbo: {max_boost: 8 psi}
  - Gearbox: six_speed # `jounce list` names the parts
  - Differential: {axles: limited_slip}
  # Keys are all or nothing, and these make that drivable. Delete them for a wilder car.
  - AntiLock
  - TractionControl
  - StabilityControl
  - SelfRighting # puts it back on its wheels
  - Bodywork: {style: coupe, color: "#d1495b"}
children:
  front:
    position: [1.35, 0.78, -0.48] # the hub at rest, from the middle of the chassis box
    mirror: true # makes front.left and front.right
    components:
      - Wheel: {radius: 0.32} # add `driven: true` for four-wheel drive
      - Steering: {max_angle: 35 deg, half_lock_speed: 50 km/h} # less lock at speed
      - Suspension: {stiffness: 38 N/mm, damping: 3000, travel_up: 10 cm}
      - AntiRollBar # a stiffer one at the front makes it run wide
      - Tire: sport
      - Brake: {torque: 2400 Nm}
  rear:
    position: [-1.35, 0.78, -0.48]
    mirror: true
    components:
      - Wheel: {radius: 0.32, driven: true}
      - Suspension: {stiffness: 34 N/mm, damping: 2800, travel_up: 10 cm}
      - Tire: {extends: sport, grip: 1.2, cornering_stiffness: 22} # so the nose lets go first
      - Brake: {torque: 750 Nm} # much less than the front, or these would lock first
  driver:
    position: [0, 0.4, 0.1]
    components: [Seat]
