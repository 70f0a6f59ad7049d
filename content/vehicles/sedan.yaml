# A plain rear-drive saloon of 1,500 kg, with no aids.
name: Sedan
components:
  - Chassis: {mass: 1420, size: [4.4, 1.8, 1.2], center_of_mass: [0.1, 0, -0.33], drag_area: 0.68}
  - Engine: straight_six
  - Gearbox: five_speed
  - Bodywork: {style: saloon, color: "#2f6db5"}
children:
  front:
    position: [1.38, 0.78, -0.53] # the hub at rest, from the centre of the chassis box
    mirror: true # makes front.left and front.right
    components:
      - Wheel: {radius: 0.33, mass: 20}
      - Steering: {max_angle: 35 deg}
      - Suspension: {extends: comfort, stiffness: 38 N/mm}
      - Tire: {extends: touring, side_grip: 0.9}
      - Brake: disc
  rear:
    position: [-1.32, 0.78, -0.53]
    mirror: true
    components:
      - Wheel: {radius: 0.33, mass: 20, driven: true}
      - Suspension: comfort
      - Tire: {extends: touring, grip: 1.2, cornering_stiffness: 18} # wider, so the nose lets go first
      - Brake: drum
  driver:
    position: [0, 0.4, 0.1]
    components: [Seat]
