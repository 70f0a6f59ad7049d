# A frame, a fork on a hinge, and a rider who balances it. `steer` asks for a lean.
# `jounce play FILE` rides it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 90 deg/s.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My motorcycle
components:
  - Chassis:
      mass: 190 kg # with the rider, and without the fork and the wheels
      size: [1.6, 0.4, 0.9] # the box that collides; keep it narrow and high, to lean
      center_of_mass: [0, 0, -0.15] # from the middle of that box; higher wheelies sooner
      drag_area: 0.5
  - Engine: {max_power: 35 kW, max_rpm: 9000}
  - Rider # give `max_lean` or `max_wheelie` to make it bolder
  - AntiLock
  - SelfRighting
  - Bodywork: {style: none, color: "#d1495b"} # so it shows the `Visual`s below
  - Visual: {box: [1.25, 0.28, 0.22], bevel: 0.07, offset: [-0.22, 0, -0.1]}
children:
  rear:
    position: [-0.7, 0, -0.55] # the hub at rest
    components:
      - Wheel: {radius: 0.31, width: 0.14, mass: 13, driven: true}
      - Tire: &tire {grip: 1.1, camber_stiffness: 0.9}
      - RoundTire
      - Brake
  fork:
    position: [0.4, 0, 0.08] # the steering head
    rotation: [0, -25 deg, 0] # the rake. The fork turns about its own Z, and its wheel slides along it
    components:
      - Body: {mass: 22} # with its wheel
      - Hinge: {limits: [-35 deg, 35 deg], damping: 5} # with too little damping, it wobbles
    children:
      bars: {position: [0, 0, 0.1], components: [Collider: {box: [0.04, 0.7, 0.04]}]}
      legs: {position: [0.03, 0.09, 0.1], components: [Visual: {rod: [0, 0, -0.8], finish: steel, symmetric: true}]}
      front:
        position: [0.03, 0, -0.71] # further ahead of the axis gives less trail
        components:
          - Wheel: {radius: 0.31, width: 0.11, mass: 10}
          - Tire: *tire
          - RoundTire
          - Brake
  driver:
    position: [-0.27, 0, 0.08] # the hips
    components: [Saddle: {grips: [0.62, 0.3, 0.1]}]
  engine: {position: [0, 0, -0.4], components: [Visual: {box: [0.5, 0.3, 0.4], bevel: 0.05, finish: trim}]}
  swingarm: {position: [-0.2, 0.11, -0.48], components: [Visual: {rod: [-0.5, 0, -0.07], finish: steel, symmetric: true}]}
