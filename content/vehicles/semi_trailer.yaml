# A part-laden box van of 13.6 m, for `semi`. Its kingpin carries a third of its weight.
name: Semi-trailer
components:
  - Chassis:
      mass: 13200
      size: [13.6, 2.5, 2.7]
      center_of_mass: [0.3, 0, -1] # The load is on the floor.
      inertia: [12000, 190000, 190000]
      drag_area: 2
  - AntiLock
  - Bodywork: {style: none, color: "#e9e7e1"}
  - Visual: {box: [13.6, 2.5, 2.7], bevel: 0.05}
children:
  kingpin: {position: [5.4, 0, -1.4], components: [Kingpin]}
  front:
    position: [-1.7, 1.03, -2.08]
    mirror: true
    components: &axle
      - Wheel: {radius: 0.52, width: 0.42, mass: 180}
      - Suspension: {extends: leaf, stiffness: 600 N/mm, damping: 30000}
      - AntiRollBar
      - Tire: {extends: haulage, side_grip: 0.62, cornering_stiffness: 9, stiffness: 1400 N/mm}
      - Brake: {extends: air, torque: 8500}
  rear: {position: [-2.9, 1.03, -2.08], mirror: true, components: *axle}
  beam: {position: [-1.75, 0.5, -1.55], components: [Visual: {box: [10, 0.15, 0.4], finish: trim, symmetric: true}]}
  stripe: {position: [0, 0, -0.75], components: [Visual: {box: [13.2, 2.52, 0.4], color: "#c8372d"}]}
  side_guard: {position: [0.85, 1.2, -1.65], components: [Visual: {box: [3.6, 0.04, 0.6], color: "#8f9399", symmetric: true}]}
  door: {position: [-6.8, 0.6, 0], components: [Visual: {box: [0.04, 1.16, 2.5], color: "#d3d1cb", symmetric: true}]}
  bumper:
    position: [-6.7, 0, -1.68]
    components: [Collider: {box: [0.15, 2.4, 0.66]}, Visual: {box: [0.15, 2.4, 0.3], offset: [0, 0, 0.17], finish: trim}]
  tail_lamp: {position: [-6.78, 0.92, -1.5], components: [Visual: {box: [0.06, 0.45, 0.16], finish: brake_light, symmetric: true}]}
