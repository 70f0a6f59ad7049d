# A rocket sled on three runners. A fin keeps it straight, and a canard holds its nose down.
# It goes as fast as thrust = drag allows; `brake` raises a spoiler, which also loads the runners.
name: Rocket sled
components:
  - Chassis: {mass: 600, size: [5, 0.8, 0.6], center_of_mass: [0, 0, -0.1], drag_area: 0.5}
  - Bodywork: {style: none, color: "#d62839"}
  - Visual:
      hull: [[3.4, 0, -0.2], [1.5, 0.4, -0.3], [1.5, -0.4, -0.3], [1.2, 0.25, 0.2], [1.2, -0.25, 0.2],
             [-2.4, 0.4, -0.3], [-2.4, -0.4, -0.3], [-2.4, 0.3, 0.3], [-2.4, -0.3, 0.3]]
children:
  rocket:
    position: [-2.6, 0, -0.1] # in line with the centre of mass
    components: [Thruster: {input: throttle, force: 15 kN, rocket: true}]
  nose_runner:
    position: [2, 0, -0.38]
    components: &runner [Collider: {box: [1.2, 0.12, 0.16], friction: 0.1, color: "#30343c"}]
  runner: {position: [-1.8, 1.2, -0.38], mirror: true, components: *runner}
  canard:
    position: [1.7, 0, -0.1]
    rotation: [0, 1 deg, 0]
    components: [Wing: {area: 0.6, span: 1.8}]
  spoiler:
    position: [-1.7, 0, -0.25]
    rotation: [0, 1 deg, 0]
    components: [Wing: {area: 2, span: 2.5, input: brake, flap: -25 deg}]
  fin:
    position: [-2.1, 0, 0.75]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 0.9, span: 1, input: steer, flap: 2 deg}]
  driver: {position: [0.3, 0, 0.2], components: [Seat]}
