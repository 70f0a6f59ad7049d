# A keelboat. The sail is a wing on a hinge, and the keel resists its pull to the side. What is left
# drives the boat, even 45° from the wind. Throttle hauls the sheet in, and reverse eases it.
# Sail it: jounce play examples/sailing_boat.yaml
name: Sailing boat
components:
  - Chassis: {mass: 900, size: [6, 2, 0.9], center_of_mass: [-0.5, 0, -0.65], inertia: [900, 2400, 2200], drag_area: 0.6}
  - PlaningHull: {deadrise: 14 deg}
  - Bodywork: {style: none, color: white}
children:
  keel:
    position: [-0.1, 0, -1.1]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 1.1, span: 1.4, aspect_ratio: 3.5, color: "#30343b"}]
  rudder:
    position: [-3.05, 0, -0.75]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 0.35, span: 1, input: steer, flap: 25 deg, color: "#30343b"}]
  mast:
    position: [0.8, 0, 0.45]
    components: [Visual: {rod: [0, 0, 7.8], radius: 0.05, finish: steel}]
  boom:
    position: [0.8, 0, 1.3]
    components:
      - Body: {mass: 20, center_of_mass: [-1, 0, 1.5], inertia: [70, 85, 15]}
      - Hinge: {limits: [-80 deg, 80 deg], damping: 30}
      - Visual: {rod: [-3.6, 0, 0], radius: 0.04, finish: steel}
    children:
      sail:
        position: [-0.8, 0, 2.6]
        rotation: [90 deg, 0, 0]
        components: [Wing: {area: 16, span: 6.8, aspect_ratio: 4.5, stall_angle: 22 deg, drag_coefficient: 0.03, visible: false}]
      sheet:
        position: [-3, 0, 0]
        components:
          - Rope: {to: root, anchor: [0, 0, -0.85], length: 4}
          - Actuator: {input: throttle, force: 3 kN, speed: 0.8, target: 2.8} # close-hauled
      cloth:
        components: [Visual: {hull: [[0, 0, 0], [-3.6, 0, 0], [0, 0, 6.9], [-1.3, 0, 6.4], [-1.2, 0.02, 2]], color: "#f4efe0"}]
  driver:
    position: [-2, 0, 0.75]
    components: [Seat]
