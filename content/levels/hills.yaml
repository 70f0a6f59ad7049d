# Grassy hills, 640 m across, with a lane winding over them.
name: Hills
children:
  plain: {position: [0, 0, -0.02], components: [Plane: {surface: grass}]}
  hills: {components: [Heightfield: {heights: hills.png, max_height: 12, cell_size: 2.5, surface: grass}]}
  lane:
    components:
      - Road:
          points: [[0, 0], [90, 0], [170, 30], [190, 110], [120, 175], [30, 140], [-50, 175], [-150, 150], [-185, 60], [-110, 0]]
          width: 10
          closed: true
          smooth: true
          kerb_width: 0
  start: {position: [0, 0], components: [SpawnPoint]}

  # Only for show.
  pines: {position: [0, 60, 0], components: [Decor: {shape: pine, count: 480, radius: 290}]}
  oaks: {position: [0, 60, 0], components: [Decor: {shape: oak, count: 120, radius: 240}]}
  rocks: {position: [0, 60, 0], components: [Decor: {shape: rock, count: 120, radius: 220}]}
  mountains: {position: [0, 40, 0], components: [Decor: {shape: mountain, count: 18, clearing: 520, radius: 600}]}
