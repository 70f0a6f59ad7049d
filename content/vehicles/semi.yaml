# A tractor unit with a fifth wheel, for `semi_trailer`. Lock its drive axle on ice, and it jackknifes.
name: Semi
components:
  - Chassis: # The box is its frame.
      mass: 6900
      size: [5.9, 2.4, 0.5]
      center_of_mass: [0.45, 0, 0.3]
      inertia: [5500, 21000, 20000]
      drag_area: 5.5
  - Engine: diesel
  - Turbo: {extends: diesel, max_boost: 22 psi}
  - Gearbox: {extends: haulage, first_ratio: 10, gears: 9, final_drive: 4.6}
  - Differential: {axles: limited_slip, preload: 400}
  - Governor: {speed: 95 km/h}
  - Handbrake: {torque: 30 kN·m}
  - AntiLock
  - TractionControl
  - SelfRighting: {time: 4}
  - Bodywork: {style: none, color: "#c8372d"}
  - Visual: {box: [5.7, 0.95, 0.3], offset: [-0.1, 0, 0.1], finish: trim}
children:
  front:
    position: [1.6, 1.03, -0.2]
    mirror: true
    components:
      - Wheel: {radius: 0.52, width: 0.36, mass: 120}
      - Steering: {max_angle: 40 deg, half_lock_speed: 35 km/h}
      - Suspension: {extends: leaf, stiffness: 300 N/mm, damping: 20000}
      - AntiRollBar
      - Tire: {extends: haulage, side_grip: 0.5, cornering_stiffness: 6.5}
      - Brake: {extends: air, torque: 15000}
  rear: # Twin tires, and springs for a trailer's weight.
    position: [-2.1, 0.92, -0.2]
    mirror: true
    components:
      - Wheel: {radius: 0.52, width: 0.62, mass: 200, driven: true}
      - Suspension: {extends: leaf, stiffness: 550 N/mm, damping: 26000}
      - AntiRollBar
      - Tire:
          extends: haulage
          side_grip: 0.7
          cornering_stiffness: 10
          load_sensitivity: 0.1
          stiffness: 1600 N/mm
          tread_stiffness: 2400 N/mm
          side_tread_stiffness: 1500 N/mm
      - Brake: {extends: air, torque: 11000}
  fifth_wheel: {position: [-1.55, 0, 0.48], components: [FifthWheel]}
  driver: {position: [1.7, 0.6, 1.62], components: [Seat]}
  cab:
    position: [1.83, 0, 1.4]
    components:
      - Collider: {box: [2.25, 2.4, 2.3]}
      - Visual:
          hull: [[-1.12, 1.2, -1], [0.95, 1.2, -1], [1.12, 1.05, -1], [0.95, 1.2, 0.05], [1.12, 1.05, 0.05],
            [-1.12, 1.16, 1.1], [0.8, 1.16, 1.1], [0.96, 1.02, 1.1],
            [-1.12, -1.2, -1], [0.95, -1.2, -1], [1.12, -1.05, -1], [0.95, -1.2, 0.05], [1.12, -1.05, 0.05],
            [-1.12, -1.16, 1.1], [0.8, -1.16, 1.1], [0.96, -1.02, 1.1]]
    children:
      spoiler: {components: [Visual: {hull: [[0.85, 0.95, 1.1], [0.85, -0.95, 1.1], [-1.12, 1.14, 1.1],
        [-1.12, -1.14, 1.1], [-1.12, 1.1, 1.8], [-1.12, -1.1, 1.8], [0.1, 0.95, 1.6], [0.1, -0.95, 1.6]]}]}
      windscreen: {position: [1.045, 0, 0.52], rotation: [0, -8.7 deg, 0], components: [Visual: {box: [0.04, 2.02, 0.82], finish: glass}]}
      window: {position: [0.35, 1.18, 0.5], rotation: [2.2 deg, 0, 0], components: [Visual: {box: [0.95, 0.04, 0.66], finish: glass, symmetric: true}]}
      mirror: {position: [0.9, 1.37, 0.5], components: [Visual: {box: [0.1, 0.22, 0.55], bevel: 0.03, finish: trim, symmetric: true}]}
      grille: {position: [1.12, 0, -0.5], components: [Visual: {box: [0.06, 1.5, 0.8], bevel: 0.02, finish: trim}]}
      dashboard: {position: [0.8, 0, -0.15], components: [Visual: {box: [0.36, 2.1, 0.54], bevel: 0.05, color: &lining "#6b6f76"}]}
      hand_wheel: {position: [0.56, 0.6, 0.08], rotation: [0, -35 deg, 0], components: [Visual: {cylinder: [0.17, 0.03], finish: trim}]}
      pillar: {position: [0.94, 1.06, 0], components: [Visual: {rod: [-0.13, -0.02, 1], radius: 0.05, color: *lining, symmetric: true}]}
      door: {position: [0, 1.1, -0.35], components: [Visual: {box: [1.9, 0.06, 1], color: *lining, symmetric: true}]}
      ceiling: {position: [-0.1, 0, 0.98], components: [Visual: {box: [1.94, 2.1, 0.14], color: *lining}]}
      exhaust: {position: [-1.25, 1, -1.2], components: [Visual: {rod: [0, 0, 2.7], radius: 0.08, finish: steel, symmetric: true}]}
  bumper: {position: [2.6, 0, 0.04], components: [Visual: {box: [0.75, 2.42, 0.74], bevel: 0.08, color: "#d8dadd"}]}
  headlamp: {position: [2.97, 0.85, 0.12], components: [Visual: {box: [0.04, 0.42, 0.2], finish: headlight, symmetric: true}]}
  step: {position: [0.85, 1.02, 0.05], components: [Visual: {box: [0.3, 0.36, 0.72], finish: trim, symmetric: true}]}
  tank: {position: [-0.35, 0.85, 0], rotation: [0, 90 deg, 0], components: [Visual: {cylinder: [0.33, 1.7], finish: steel, symmetric: true}]}
  mudguard: {position: [-2.72, 0.92, 0], components: [Visual: {box: [0.04, 0.62, 0.6], finish: trim, symmetric: true}]}
  tail_lamp: {position: [-2.76, 1.02, 0.15], components: [Visual: {box: [0.06, 0.34, 0.14], finish: brake_light, symmetric: true}]}
  reverse_lamp: {position: [-2.76, 0.74, 0.15], components: [Visual: {box: [0.06, 0.16, 0.14], finish: reverse_light, symmetric: true}]}
