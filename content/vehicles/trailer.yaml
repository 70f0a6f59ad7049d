# A two-wheeled flatbed. Its weight is a little ahead of its axle, which keeps it from swaying.
name: Trailer
components:
  - Chassis: {mass: 1800, size: [4.6, 2.3, 0.5], center_of_mass: [0.1, 0, 0], drag_area: 0.8}
  - Bodywork: {style: trailer, color: "#8f9399"}
children:
  axle:
    position: [-0.35, 1.05, -0.5]
    mirror: true
    components:
      - Wheel: {radius: 0.45, width: 0.3, mass: 60}
      - Suspension: {stiffness: 120 N/mm, damping: 8000}
      - Tire: {extends: haulage, cornering_stiffness: 10}
      - Brake: {torque: 2200}
  hitch:
    position: [4.1, 0, -0.2]
    components: [Hitch: {stand: 0.75}]
