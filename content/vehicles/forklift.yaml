# An electric counterbalance truck. `rise` works its forks and `aux1` tilts its mast; the rear wheels steer.
name: Forklift
components:
  - Chassis: # The counterweight brings the centre of mass back.
      mass: 3300
      size: [2.3, 1.15, 0.8]
      center_of_mass: [-0.4, 0, -0.1]
      inertia: [800, 2000, 1900]
  - ElectricMotor: {max_power: 20 kW, max_torque: 160, max_rpm: 5000, ratio: 28, regeneration: 0.6}
  - Battery: {capacity: 35 kWh}
  - Governor: {speed: 18 km/h}
  - SelfRighting
  - Bodywork: {style: none, color: "#f2b01e"}
  - Visual: {box: [1.5, 1.13, 0.5], bevel: 0.05, offset: [0.1, 0, -0.15]}
children:
  front: # Solid tires, and no springs.
    position: [0.85, 0.5, -0.24]
    mirror: true
    components:
      - Wheel: {radius: 0.33, width: 0.24, mass: 45, driven: true}
      - &rigid {Suspension: {travel_up: 0, travel_down: 0}}
      - Tire: {grip: 0.8, side_grip: 0.5, cornering_stiffness: 9, stiffness: 5000 N/mm, restitution: 0.3}
      - Brake: {torque: 2400}
  rear:
    position: [-0.8, 0.49, -0.3]
    mirror: true
    components:
      - Wheel: {radius: 0.27, width: 0.2, mass: 30}
      - Steering: {max_angle: -60 deg, half_lock_speed: 10 km/h}
      - *rigid
      - Tire: {grip: 0.8, side_grip: 0.55, cornering_stiffness: 12, stiffness: 2500 N/mm, restitution: 0.3}
      - Brake: {torque: 500}
  driver: {position: [-0.1, 0, 0.95], components: [Seat]}
  mast:
    position: [1.27, 0, -0.24]
    components:
      - Body: {mass: 400}
      - Hinge: {axis: [0, -1, 0], limits: [-5 deg, 10 deg]} # Positive leans back.
      - Actuator: {input: aux1, torque: 80 kN·m, speed: 6 deg/s, ramp_time: 0.6}
    children:
      rail: {position: [0, 0.33, 1.3], mirror: true, components: [Collider: {box: [0.12, 0.1, 3], color: &iron "#34373c"}]}
      head: {position: [0, 0, 2.75], components: [Visual: {box: [0.1, 0.6, 0.1], color: *iron}]}
      forks:
        position: [0.11, 0, -0.26]
        components:
          - Body: {mass: 150}
          - Slider: {limits: [-0.04, 2.4]}
          - Actuator: {input: rise, force: 60 kN, speed: 0.4, ramp_time: 1.2}
        children:
          carriage: {position: [0, 0, 0.27], components: [Collider: {box: [0.08, 1, 0.5], color: *iron}]}
          tine: {position: [0.61, 0.26, 0], mirror: true, components: [Collider: {box: [1.14, 0.12, 0.04], friction: 0.7, color: "#7d8087"}]}
          backrest: {position: [0, 0.47, 0.5], components: [Visual: {rod: [0, 0, 0.5], finish: trim, symmetric: true}]}
          backrest_top: {position: [0, 0.47, 1], components: [Visual: {rod: [0, -0.94, 0], finish: trim}]}
  roof:
    position: [-0.05, 0, 1.55]
    components: [Collider: {box: [1.3, 1.05, 0.06]}, Visual: {box: [1.3, 1.05, 0.06], bevel: 0.02, finish: trim}]
  front_pillar: {position: [0.85, 0.49, 0.1], components: [Visual: {rod: [-0.3, 0, 1.45], radius: 0.04, finish: trim, symmetric: true}]}
  rear_pillar: {position: [-0.68, 0.49, 0.4], components: [Visual: {rod: [0.03, 0, 1.15], radius: 0.04, finish: trim, symmetric: true}]}
  counterweight: {position: [-0.85, 0, 0.27], components: [Visual: {box: [0.66, 1.15, 0.56], bevel: 0.12, color: *iron}]}
  tail: {position: [-1.08, 0, -0.15], components: [Visual: {box: [0.2, 0.7, 0.45], bevel: 0.05, color: *iron}]}
  hood: {position: [-0.15, 0, 0.24], components: [Visual: {box: [0.8, 1.05, 0.34], bevel: 0.05}]}
  seat_back: {position: [-0.33, 0, 0.68], components: [Visual: {box: [0.12, 0.46, 0.56], bevel: 0.04, finish: trim}]}
  dash: {position: [0.85, 0, 0.3], components: [Visual: {box: [0.3, 1.05, 0.42], bevel: 0.06}]}
  column: {position: [0.75, 0, 0.45], components: [Visual: {rod: [-0.3, 0, 0.4], radius: 0.035, finish: trim}]}
  hand_wheel: {position: [0.45, 0, 0.85], rotation: [0, -37 deg, 0], components: [Visual: {cylinder: [0.17, 0.03], finish: trim}]}
  beacon: {position: [-0.55, 0, 1.64], components: [Visual: {cylinder: [0.06, 0.12], finish: reverse_light, color: orange}]}
  lamp: {position: [0.68, 0.58, 1.3], mirror: true, rotation: [0, 12 deg, 0], components: [Headlight: {radius: 0.06, reach: 25, strength: 5}]}
  tail_lamp: {position: [-1.18, 0.35, 0.35], components: [Visual: {box: [0.03, 0.14, 0.08], finish: brake_light, symmetric: true}]}
