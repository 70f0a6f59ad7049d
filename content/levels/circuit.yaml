# Anticlockwise: a long straight, a fast sweeper, a hairpin, esses, and a slow last bend.
name: Circuit
children:
  ground: {components: [Plane: {surface: grass}]}
  track:
    components:
      - Road:
          width: 12
          closed: true
          smooth: true
          points:
            [[0, 0], [70, 0], [140, 0], [200, 12], [245, 55], [252, 115], [225, 160], [190, 168], [170, 145],
             [172, 105], [150, 72], [112, 68], [80, 95], [45, 135], [0, 142], [-35, 112], [-70, 100],
             [-110, 118], [-145, 105], [-158, 65], [-150, 22], [-120, 2], [-65, 0]]
  trackside: {extends: circuit_barriers}
  start: {position: [0, 0], components: [SpawnPoint]}

  # Only for show.
  gantry: {position: [0, 0, 0], components: [Decor: {shape: gantry}]}
  grandstand: {position: [32, -21, 0], components: [Decor: {shape: grandstand}]}
  pines: {position: [45, 80, 0], components: [Decor: {shape: pine, count: 420, radius: 290}]}
  oaks: {position: [45, 80, 0], components: [Decor: {shape: oak, count: 240, radius: 250}]}
  mountains: {position: [45, 80, 0], components: [Decor: {shape: mountain, count: 18, clearing: 500, radius: 580}]}
