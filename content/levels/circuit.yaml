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
