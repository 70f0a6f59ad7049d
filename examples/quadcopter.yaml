# A quadcopter. Four motors turn four propellers, and nothing else holds it up or turns it.
# W and S climb and descend, A and D turn, and the arrows tilt it.
name: Quadcopter
components:
  - Chassis: {mass: 4, size: [0.4, 0.24, 0.16], inertia: [0.11, 0.13, 0.22], drag_area: 0.08}
  - FlightController: {max_tilt: 30 deg} # It only sets the motors' throttles.
  - Battery: {capacity: 0.25 kWh}
  - Bodywork: {style: none, color: "#e4572e"}
  - Visual: {box: [0.4, 0.24, 0.16], bevel: 0.05}
children:
  front:
    position: [0.3, 0.3, 0.08]
    mirror: true # The mirror image turns the other way.
    components:
      - ElectricMotor: &motor {max_power: 300 W, max_rpm: 7000, regeneration: 0.5}
      - Propeller: {direction: [0, 0, 1], diameter: 0.4, hand: right}
      - Collider: &disc {cylinder: [0.2, 0.02]}
      - Visual: {rod: [-0.2, -0.22, -0.06], radius: 0.018, finish: trim}
  rear:
    position: [-0.3, 0.3, 0.08]
    mirror: true
    components:
      - ElectricMotor: *motor
      - Propeller: {direction: [0, 0, 1], diameter: 0.4, hand: left}
      - Collider: *disc
      - Visual: {rod: [0.2, -0.22, -0.06], radius: 0.018, finish: trim}
  skid:
    position: [0, 0.14, -0.09]
    mirror: true
    components: [Collider: {box: [0.44, 0.06, 0.03], color: "#30343c"}]
  lens: {position: [0.19, 0, 0], components: [Visual: {sphere: 0.045, finish: glass}]}
