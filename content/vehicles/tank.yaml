# 26 tonnes on tracks. It turns on the spot, and its turret and gun follow the gunner's view.
name: Tank
components:
  - Chassis: {mass: 18.5 t, size: [6.2, 2.2, 1], center_of_mass: [-0.05, 0, -0.1], drag_area: 6}
  - Collider:
      hull: [[2.2, 1.1, -0.45], [2.2, -1.1, -0.45], [-2.3, 1.1, -0.45], [-2.3, -1.1, -0.45],
             [3.1, 1.1, 0.15], [3.1, -1.1, 0.15], [-3.1, 1.1, 0.1], [-3.1, -1.1, 0.1],
             [2.2, 1.1, 0.5], [2.2, -1.1, 0.5], [-3.05, 1.1, 0.5], [-3.05, -1.1, 0.5]]
  - Engine:
      torque_curve: [[700, 1700], [1300, 2400], [2000, 2400], [2600, 2000], [2800, 1600]]
      inertia: 5
      braking: 500
  - TorqueConverter: {stall_rpm: 1600}
  - Gearbox: {ratios: [-2.4, -5.2, 0, 5.2, 3.1, 2, 1.4, 1], final_drive: 5.6, efficiency: 0.9}
  - Drivetrain: {stop_speed: 1.5} # above the converter's creep
  - SkidSteer
  - Governor: {speed: 65 km/h}
  - SelfRighting: {time: 5}
  - Health: {full: 400, respawn_time: 8}
  - Bodywork: {style: none, color: "#667542"}
children:
  track:
    position: [0, 1.4, -0.55]
    mirror: true
    components: [Track: {width: 0.55, mass: 1200}]
    children:
      idler: {position: [2.85, 0, 0.38], components: [Idler: {radius: 0.33}]}
      first:
        position: [2.1, 0, 0]
        components: &road_wheel
          - Wheel: {radius: 0.39, width: 0.5, mass: 160, driven: true}
          - Suspension: {stiffness: 190 N/mm, damping: 16000, travel_up: 0.25, travel_down: 0.12}
          - Tire: {grip: 1.1, side_grip: 0.7, sliding_grip: 0.95, cornering_stiffness: 10, rolling_resistance: 0.035}
          - Brake: {torque: 9000}
      second: {position: [1.26, 0, 0], components: *road_wheel}
      third: {position: [0.42, 0, 0], components: *road_wheel}
      fourth: {position: [-0.42, 0, 0], components: *road_wheel}
      fifth: {position: [-1.26, 0, 0], components: *road_wheel}
      sixth: {position: [-2.1, 0, 0], components: *road_wheel}
      sprocket: {position: [-2.85, 0, 0.38], components: [Idler: {radius: 0.33}]}
  sponson:
    position: [0, 1.4, 0]
    mirror: true
    components:
      - Collider:
          hull: [[3.1, 0.29, 0.22], [3.1, -0.3, 0.22], [-3.1, 0.29, 0.22], [-3.1, -0.3, 0.22],
                 [2.2, 0.2, 0.5], [2.2, -0.3, 0.5], [-3.05, 0.2, 0.5], [-3.05, -0.3, 0.5]]
  grille: {position: [-2.4, 0.5, 0.5], mirror: true, components: [Visual: {box: [1, 0.8, 0.04], finish: trim}]}
  lamp: {position: [2.8, 1.35, 0.44], mirror: true, components: [Headlight: {radius: 0.08}]}
  tail_lamp:
    position: [-3.08, 1.4, 0.38]
    mirror: true
    components: [Visual: {box: [0.06, 0.22, 0.1], finish: brake_light}]
  driver: {position: [2, 0.55, 0.42], components: [Seat]}
  turret:
    position: [0, 0, 0.52]
    components:
      - Body: {mass: 4.5 t}
      - Hinge
      - Actuator: {torque: 30 kN·m, speed: 60 deg/s}
      - Aiming
    children:
      armour:
        components:
          - Collider:
              hull: [[1.35, 0.55, 0.1], [1.35, -0.55, 0.1], [0.5, 1.2, 0.03], [0.5, -1.2, 0.03],
                     [-1.7, 1, 0.15], [-1.7, -1, 0.15], [1.1, 0.45, 0.68], [1.1, -0.45, 0.68],
                     [0.35, 0.9, 0.78], [0.35, -0.9, 0.78], [-1.6, 0.8, 0.75], [-1.6, -0.8, 0.75]]
      ring: {position: [0, 0, 0.05], components: [Visual: {cylinder: [0.95, 0.16], finish: trim}]}
      cupola: {position: [-0.3, 0.4, 0.82], components: [Visual: {cylinder: [0.4, 0.14, 0.34]}]}
      hatch: {position: [-0.4, -0.45, 0.78], components: [Visual: {cylinder: [0.3, 0.06]}]}
      basket: {position: [-1.85, 0, 0.48], components: [Visual: {box: [0.4, 1.5, 0.4], bevel: 0.05, finish: trim}]}
      aerial: {position: [-1.4, -0.65, 0.75], components: [Visual: {rod: [-0.2, 0, 1.4], radius: 0.012, finish: trim}]}
      gunner: {position: [-0.3, 0.4, 0.9], components: [Seat: {camera: orbit}]}
      gun:
        position: [1.15, 0, 0.45] # the trunnions
        components:
          - Body: {mass: 500}
          - Hinge: {axis: [0, -1, 0], limits: [-6 deg, 30 deg]}
          - Actuator: {torque: 30 kN·m, speed: 30 deg/s}
          - Aiming
        children:
          mantlet: {position: [0.2, 0, 0], components: [Collider: {box: [0.5, 0.6, 0.42]}]}
          barrel:
            components:
              - Body: {mass: 600}
              - Slider: {axis: [-1, 0, 0], limits: [0, 0.45], stiffness: 150 N/mm, damping: 14000}
            children:
              tube:
                position: [2, 0, 0]
                rotation: [0, 90 deg, 0]
                components: [Collider: {capsule: [0.09, 2.4]}, Visual: {cylinder: [0.12, 3.2, 0.08], offset: [0, 0, -0.4]}]
              muzzle:
                position: [3.2, 0, 0]
                components:
                  - Visual: {box: [0.34, 0.26, 0.2], bevel: 0.04, offset: [-0.15, 0, 0], finish: trim}
                  - Launcher: {projectile: shell, speed: 300, reload_time: 2.5, radius: 9, impulse: 16000, damage: 150}
