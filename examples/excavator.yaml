# An excavator. Z and X slew it, I and K work the boom, U and O the stick, and Space and Shift the bucket.
name: Excavator
components:
  - Chassis: {mass: 5 t, size: [2.4, 1.5, 0.5]}
  - DirectDrive: {torque_curve: [[0, 40 kN·m], [3, 40 kN·m], [5, 0]], regeneration: 0.5} # Hydraulic motors.
  - Drivetrain: {stop_speed: 2}
  - SkidSteer: {turn_rate: 25 deg/s}
  - Bodywork: {style: none, color: "#3b3e44"}
children:
  track:
    position: [0, 1.05, -0.25]
    mirror: true
    components: [Track]
    children:
      front: {position: [1.5, 0, 0], components: &roller [Wheel: {radius: 0.4, width: 0.55, driven: true}, Suspension: {travel_up: 0, travel_down: 0}, Brake]}
      second: {position: [0.5, 0, 0], components: *roller}
      third: {position: [-0.5, 0, 0], components: *roller}
      rear: {position: [-1.5, 0, 0], components: *roller}
  house:
    position: [0, 0, 0.3]
    components: [Body: {mass: 6 t}, Hinge, Actuator: {input: strafe, torque: 30 kN·m, speed: 30 deg/s}]
    children:
      deck: {position: [-0.8, 0, 0.5], components: [Collider: {box: [2.6, 2.3, 1], color: orange}]}
      cab: {position: [0.75, 0.72, 0.95], components: [Visual: {box: [1.2, 0.9, 1.7], bevel: 0.1, finish: glass}, Seat]}
      boom:
        position: [0.7, -0.1, 0.7]
        rotation: [0, -40 deg, 0]
        components: [Body: {mass: 900}, Hinge: {axis: [0, -1, 0], limits: [-55 deg, 25 deg]}, Actuator: {input: aux1, torque: 200 kN·m, speed: 15 deg/s}]
        children:
          beam: {position: [2, 0, 0], components: [Collider: {box: [4.2, 0.4, 0.45], color: orange}]}
          stick:
            position: [4, 0, 0]
            rotation: [0, 110 deg, 0]
            components: [Body: {mass: 400}, Hinge: {axis: [0, -1, 0], limits: [-35 deg, 85 deg]}, Actuator: {input: aux2, torque: 100 kN·m, speed: 25 deg/s}]
            children:
              beam: {position: [1, 0, 0], components: [Collider: {box: [2.8, 0.3, 0.32], color: orange}]}
              bucket:
                position: [2.4, 0, 0]
                components: [Body: {mass: 300}, Hinge: {axis: [0, 1, 0], limits: [-50 deg, 120 deg]}, Actuator: {input: rise, torque: 50 kN·m, speed: 45 deg/s}]
                children:
                  back: {position: [0.05, 0, 0], components: [Collider: {box: [0.08, 0.9, 0.7], color: &steel "#55595f"}]}
                  floor: {position: [0.5, 0, 0.35], components: [Collider: {box: [0.9, 0.9, 0.08], color: *steel}]}
                  lip: {position: [0.95, 0, 0], components: [Collider: {box: [0.08, 0.9, 0.7], color: *steel}]}
                  side: {position: [0.5, 0.45, 0.03], mirror: true, components: [Collider: {box: [0.9, 0.06, 0.64], color: *steel}]}
