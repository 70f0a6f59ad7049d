# A planing boat with an outboard. `jounce play FILE` drives it, and `jounce check FILE` finds mistakes.
# X is forward, Y left and Z up. A bare number is SI; text may carry a unit, as in 15 deg.
# What you leave out is sized to suit the rest: `jounce show FILE --derived` tells you how.
name: My boat
components:
  - Chassis:
      mass: 700 kg
      size: [4.8, 1.9, 0.9] # length, beam and depth of the hull
      center_of_mass: [-0.6, 0, -0.05] # from the middle; further aft, it runs faster and then porpoises
      drag_area: 0.6 # in the air
  - PlaningHull: {deadrise: 15 deg} # a deeper vee is softer in waves, and slower
  - Buoyancy: {damping: 0.25} # how soon it stops bobbing
  - Engine: {max_power: 55 kW}
  - Gearbox: {ratios: [-3.5, 0, 1]} # astern, the screw turns slowly
  - Hud: {unit: knots}
  - Bodywork: {color: "#1d6fb8"}
children:
  outboard:
    position: [-2.65, 0, -0.62] # the screw, below the keel
    components:
      - Propeller: {diameter: 0.3, pitch: 0.42, ratio: 2, max_swivel: 22 deg} # more pitch: faster, but slower to plane
    children:
      leg: # a rudder, which also keeps it straight
        position: [0.1, 0, 0]
        rotation: [90 deg, 0, 0]
        components: [Wing: {area: 0.12, span: 0.45, aspect_ratio: 3, input: steer, flap: 15 deg, visible: false}]
  driver:
    position: [-0.4, -0.4, 0.5]
    components: [Seat]
