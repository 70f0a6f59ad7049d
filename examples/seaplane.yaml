# The airplane on floats. Each is a planing hull that ends in a step under the centre of mass,
# and a tail that rises clear of the water, so that it can rotate to take off.
# Fly it: jounce play examples/seaplane.yaml
extends: airplane
name: Seaplane
remove: [nose, main]
components:
  - Chassis: {mass: 900, center_of_mass: [-0.28, 0, -0.17], drag_area: 0.45}
  - Buoyancy: {damping: 0.4}
children:
  propeller: {components: [Propeller: {pitch: 1.5}]} # finer, to get over the hump
  float:
    position: [1.25, 1.2, -1.5]
    mirror: true
    components:
      - Collider: {box: [3.2, 0.9, 0.6], color: &steel "#b9bec6"}
      - PlaningHull: {deadrise: 20 deg}
    children:
      tail:
        position: [-1.6, 0, 0]
        components:
          - Collider:
              color: *steel
              hull: [[0, 0, -0.14], [0, 0.45, 0], [0, -0.45, 0], [0, 0.45, 0.3], [0, -0.45, 0.3],
                     [-3, 0.25, 0.24], [-3, -0.25, 0.24], [-3, 0.25, 0.36], [-3, -0.25, 0.36]]
      rudder:
        position: [-4.6, 0, 0.05]
        rotation: [90 deg, 0, 0]
        components: [Wing: {area: 0.08, span: 0.4, input: steer, flap: 20 deg, color: *steel}]
      front_strut: {position: [-0.2, 0, 0.3], components: [Visual: {rod: [0, -0.8, 0.7], radius: 0.04, finish: steel}]}
      rear_strut: {position: [-1.7, 0, 0.3], components: [Visual: {rod: [0, -0.4, 0.75], radius: 0.04, finish: steel}]}
