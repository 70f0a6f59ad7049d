# X is ahead of the start, Y to its left and Z up, in metres. An angle carries its unit.
# Each child is a thing of its own. At [x, y] it stands on the ground; at [x, y, z], just there.
name: Bowling green
children:
  ground: {components: [Plane: {surface: {extends: grass, grip: 0.9, rolling_resistance: 0.02}}]} # a fast lawn
  lane:
    components:
      - Road:
          points: [[0, 0], [45, 0], [85, 5], [110, 40], [85, 78], [30, 80], [-25, 72], [-48, 35], [-30, 4]]
          width: 14
          closed: true
          smooth: true

  # A child with no components is a group. `&rack` names this one's children, and `*rack` repeats them.
  first_rack:
    position: [40, 0]
    children: &rack
      front: {extends: skittle.yaml, position: [0, 0]}
      middle: {extends: skittle.yaml, position: [1.3, 0.55], mirror: true} # one on each side
      back: {extends: skittle.yaml, position: [2.6, 0]}
      corner: {extends: skittle.yaml, position: [2.6, 1.1], mirror: true}
  second_rack: {position: [110, 40], rotation: [0, 0, 80 deg], children: *rack}
  third_rack: {position: [30, 80], rotation: [0, 0, 180 deg], children: *rack}
  last_rack: {position: [-48, 35], rotation: [0, 0, -100 deg], children: *rack}

  # Stock props; `jounce list` names them all. Bowl the ball, or come down on a rack from the air.
  ball: {extends: ball, position: [106, 24]}
  ramp: {extends: kicker, position: [-12, 35, 0], rotation: [0, 0, 180 deg]}

  # Only for show.
  oaks: {position: [30, 40, 0], components: [Decor: {shape: oak, count: 260, clearing: 105, radius: 220}]}
  hills: {position: [30, 40, 0], components: [Decor: {shape: mountain, count: 18, clearing: 480, radius: 580}]}
