# A four-seat trainer. It stalls at 86 km/h, flies hands-off at 180, and glides ten to one.
name: Airplane
components:
  - Chassis:
      mass: 825
      size: [4.2, 1.1, 1.2] # the engine and the cabin
      center_of_mass: [-0.28, 0, -0.07]
      inertia: [2010, 1835, 3370]
      drag_area: 0.31
  - Engine: # 160 hp
      torque_curve: [[650, 300], [1500, 400], [2400, 440], [2700, 422], [2800, 400]]
      inertia: 0.2
      braking: 12
  - Gearbox: {ratios: [0, 1], final_drive: 1} # no reverse
  - Health: {harmless_speed: 6, respawn_time: 8}
  - Bodywork: {style: none, color: "#e9e7e0"}
  - Visual: # the cabin and the tail cone
      hull: [[0.95, 0.5, 0.18], [0.95, -0.5, 0.18], [0.95, 0.3, 0.32], [0.95, -0.3, 0.32],
             [0.95, 0.48, -0.55], [0.95, -0.48, -0.55], [-1.4, 0.55, 0.18], [-1.4, -0.55, 0.18],
             [-1.4, 0.3, 0.36], [-1.4, -0.3, 0.36], [-1.2, 0.5, -0.58], [-1.2, -0.5, -0.58],
             [-5.5, 0.07, 0.32], [-5.5, -0.07, 0.32], [-5.5, 0.07, 0.05], [-5.5, -0.07, 0.05]]
children:
  cowling:
    components:
      - Visual:
          color: &livery "#d1342f"
          hull: [[0.95, 0.5, 0.18], [0.95, -0.5, 0.18], [0.95, 0.3, 0.32], [0.95, -0.3, 0.32],
                 [0.95, 0.48, -0.55], [0.95, -0.48, -0.55], [1.8, 0.44, 0.08], [1.8, -0.44, 0.08],
                 [1.8, 0.3, -0.45], [1.8, -0.3, -0.45], [2.12, 0.28, 0.12], [2.12, -0.28, 0.12],
                 [2.12, 0.24, -0.24], [2.12, -0.24, -0.24]]
  canopy:
    components:
      - Visual:
          finish: glass
          hull: [[0.95, 0.42, 0.2], [0.95, -0.42, 0.2], [0.3, 0.36, 0.78], [0.3, -0.36, 0.78],
                 [-0.8, 0.36, 0.8], [-0.8, -0.36, 0.8], [-1.3, 0.5, 0.2], [-1.3, -0.5, 0.2],
                 [-2.3, 0.12, 0.33], [-2.3, -0.12, 0.33], [0.3, 0.5, 0.2], [0.3, -0.5, 0.2]]
  panel: {position: [0.6, 0, 0.34], components: [Visual: {box: [0.16, 0.7, 0.16], bevel: 0.04, finish: trim}]}
  frame: {position: [0.95, 0.42, 0.2], components: [Visual: {rod: [-0.65, -0.06, 0.58], radius: 0.012, symmetric: true}]}
  boom: {position: [-3.8, 0, 0.1], components: [Collider: {box: [3.4, 0.3, 0.3]}]}
  spar:
    position: [-0.55, 3, -0.06]
    rotation: [7.5 deg, 0, 0]
    mirror: true
    components: [Collider: {box: [1.2, 4.8, 0.14]}]
  propeller:
    position: [2.2, 0, -0.05]
    rotation: [0, 0, -0.8 deg] # to the right, against its torque
    components: [Propeller: {diameter: 1.9, pitch: 1.8, ratio: 1, inertia: 2}]
  wing:
    position: [-0.25, 0, -0.45]
    components:
      - Wing: {area: 16.17, span: 10.91, camber: 3.3 deg, stall_angle: 14.6 deg, efficiency: 0.67,
               dihedral: 7.5 deg, input: roll, flap: 3.5 deg, trim: -0.009}
  tail:
    position: [-5.04, 0, 0.2]
    rotation: [0, 0.55 deg, 0] # trims it for the cruise
    components: [Wing: {area: 2.03, span: 3.4, stall_angle: 26 deg, input: pitch, flap: 19 deg, color: *livery}]
  fin:
    position: [-5.0, 0, 0.9]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 1.53, span: 1.45, input: steer, flap: 9 deg, color: *livery}]
  flanks: # the fuselage's side force
    position: [1.8, 0, 0]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 2, span: 1.5, drag_coefficient: 0, visible: false}]
  nose:
    position: [1.35, 0, -1.08]
    components:
      - Wheel: {radius: 0.2, mass: 7.8}
      - Steering: {max_angle: 25 deg, half_lock_speed: 7}
      - Visual: {rod: [0.05, 0, 0.65], radius: 0.04, finish: steel}
  main:
    position: [-0.62, 1.3, -1.05]
    mirror: true
    components:
      - Wheel: {radius: 0.23, mass: 10}
      - Brake: {torque: 380}
      - Visual: {rod: [0.1, -0.12, 0.75], radius: 0.045, finish: steel}
  driver: {position: [-0.1, 0.19, 0.36], components: [Seat]}
  passenger: {position: [-0.7, -0.19, 0.36], components: [Seat]}
