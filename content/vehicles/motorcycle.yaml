# A 900 cc roadster, with its rider. `steer` asks for a lean, and first gear lifts the front wheel.
name: Motorcycle
components:
  - Chassis: # with the rider, and without the fork and the wheels
      mass: 225
      size: [1.6, 0.4, 0.95]
      center_of_mass: [-0.04, 0, -0.17]
      inertia: [24, 42, 22]
      drag_area: 0.45
  - Engine:
      max_power: 85 kW
      max_power_rpm: 10000
      max_torque: 93 Nm
      max_torque_rpm: 7000
      idle_rpm: 1200
      max_rpm: 11000
      inertia: 0.015
      braking: 7 # little, as with a slipper clutch, or the tail would slide
  - Clutch: {engage_rpm: 4500}
  - Gearbox: {ratios: [-2.6, 0, 2.6, 1.95, 1.6, 1.35, 1.18, 1.05], final_drive: 4.7, shift_time: 0.08}
  - Rider
  - AntiLock
  - TractionControl
  - SelfRighting
  - Bodywork: {style: none, color: "#1d5fd1"}
  - Visual: {box: [0.52, 0.36, 0.36], bevel: 0.05, offset: [0.03, 0, -0.47], finish: trim} # the engine
children:
  rear:
    position: [-0.72, 0, -0.54]
    components:
      - Wheel: {radius: 0.31, width: 0.18, mass: 15, inertia: 0.65, driven: true}
      - Suspension: {stiffness: 30 N/mm, damping: 2200, travel_up: 0.1, travel_down: 0.05}
      - Tire: &tire {grip: 1.25, cornering_stiffness: 15, camber_stiffness: 0.9, stiffness: 180 N/mm}
      - RoundTire
      - Brake: {torque: 300}
  fork:
    position: [0.4, 0, 0.1] # the steering head
    rotation: [0, -25 deg, 0] # the rake; the wheel slides along the fork
    components:
      - Body: {mass: 26, center_of_mass: [0.03, 0, -0.46], inertia: [2.8, 2.3, 0.6]} # with its wheel
      - Hinge: {limits: [-35 deg, 35 deg], damping: 6}
    children:
      front:
        position: [0.03, 0, -0.7312] # 30 mm ahead of the axis, for 107 mm of trail
        components:
          - Wheel: {radius: 0.3, width: 0.12, mass: 12, inertia: 0.45}
          - Suspension: {stiffness: 20 N/mm, damping: 1600, travel_up: 0.11, travel_down: 0.05}
          - Tire: *tire
          - RoundTire
          - Brake: {torque: 850}
      bars:
        position: [0, 0, 0.1]
        components: [Collider: {box: [0.04, 0.7, 0.04]}, Visual: {box: [0.035, 0.7, 0.035], bevel: 0.01, finish: trim}]
      legs: {position: [0.03, 0.09, 0.08], components: [Visual: {rod: [0, 0, -0.78], radius: 0.026, color: "#c9a227", symmetric: true}]}
      mudguard: {position: [0.03, 0, -0.37], components: [Visual: {hull: [[-0.16, 0.07, -0.04], [-0.16, -0.07, -0.04], [0.05, 0.07, 0.02], [0.05, -0.07, 0.02], [0.26, 0.05, -0.11], [0.26, -0.05, -0.11]]}]}
  driver:
    position: [-0.27, 0, 0.08]
    components: [Saddle: {grips: [0.62, 0.3, 0.11], pegs: [0.02, 0.23, -0.53]}]

  # Only for show.
  tank: {position: [0.1, 0, 0], components: [Visual: {hull: [[0.3, 0, 0.1], [0.1, 0, 0.18], [-0.12, 0, 0.16], [-0.24, 0, 0], [-0.24, 0, -0.14], [0.3, 0, -0.2], [0.26, 0.17, 0.02], [0.22, 0.2, -0.17], [0.05, 0.15, 0.14], [-0.22, 0.11, -0.12], [-0.2, 0.1, 0.02]], symmetric: true}]}
  saddle: {position: [-0.33, 0, -0.04], components: [Visual: {box: [0.46, 0.28, 0.09], bevel: 0.03, finish: trim}]}
  tail: {position: [-0.55, 0, 0], components: [Visual: {hull: [[0.4, 0.12, -0.08], [0.4, 0.12, -0.24], [0, 0.14, 0.04], [0, 0.14, -0.1], [-0.4, 0.06, 0.13], [-0.4, 0.06, 0.07], [0.4, 0, -0.16], [0, 0, 0.07], [0, 0, -0.1], [-0.4, 0, 0.13], [-0.4, 0, 0.07]], symmetric: true}]}
  tail_lamp: {position: [-0.955, 0, 0.095], components: [Visual: {box: [0.03, 0.13, 0.05], finish: brake_light}]}
  cowl: {position: [0.55, 0, 0.08], components: [Visual: {hull: [[-0.08, 0.13, 0.09], [-0.04, 0.13, -0.12], [0.13, 0.08, -0.01], [0.13, 0.08, -0.13], [-0.08, 0, 0.11], [-0.04, 0, -0.12], [0.13, 0, 0], [0.13, 0, -0.13]], symmetric: true}]}
  screen: {position: [0.55, 0, 0.15], components: [Visual: {hull: [[0.06, 0.08, -0.03], [0.06, -0.08, -0.03], [-0.08, 0.1, 0.14], [-0.08, -0.1, 0.14], [-0.05, 0, 0]], finish: glass}]}
  lamp: {position: [0.68, 0, 0.015], components: [Visual: {box: [0.03, 0.14, 0.09], bevel: 0.01, finish: headlight}]}
  spars: {position: [0.4, 0.07, 0], components: [Visual: {rod: [-0.6, 0.1, -0.34], radius: 0.04, finish: steel, symmetric: true}]}
  swingarm: {position: [-0.18, 0.14, -0.44], components: [Visual: {rod: [-0.56, -0.01, -0.1], radius: 0.035, finish: steel, symmetric: true}]}
  exhaust: {position: [-0.1, -0.19, -0.6], components: [Visual: {rod: [-0.6, -0.04, 0.2], radius: 0.055, finish: steel}]}
