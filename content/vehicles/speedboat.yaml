# A runabout of six metres. Its two outboards turn opposite ways, so that it runs level.
name: Speedboat
components:
  - Chassis: {mass: 1500, size: [6, 2, 1.1], center_of_mass: [-0.9, 0, 0], inertia: [600, 3400, 3600], drag_area: 0.6}
  - PlaningHull: {deadrise: 18 deg}
  - Buoyancy: {damping: 0.25}
  - Engine: {max_power: 170 kW, max_power_rpm: 5500, max_rpm: 6200}
  - Gearbox: {ratios: [-3.5, 0, 1]} # astern, the screws turn slowly
  - Hud: {unit: knots}
  - Bodywork: {color: "#d23b2f"}
children:
  outboard:
    position: [-3.3, 0.33, -0.72] # the screw
    mirror: true
    components:
      - Propeller: {direction: [1, 0, 0.06], diameter: 0.34, pitch: 0.5, ratio: 1.85, max_swivel: 22 deg}
    children:
      leg:
        position: [0.1, 0, 0]
        rotation: [90 deg, 0, 0]
        components: [Wing: {area: 0.09, span: 0.45, aspect_ratio: 3, input: steer, flap: 18 deg, visible: false}]
  driver:
    position: [-0.5, -0.42, 0.55]
    components: [Seat]
  passenger:
    position: [-0.5, 0.42, 0.55]
    components: [Seat]
