# A field with a road round it. `jounce play --level FILE` opens it; `jounce check FILE` checks it.
# X is ahead of the start, Y to its left and Z up, in metres. An angle carries its unit.
# Each child is a thing of its own. At [x, y] it stands on the ground; at [x, y, z], just there.
name: My level
children:
  ground:
    components:
      - Plane: {surface: grass} # endless; `jounce list` names the surfaces
      # For hills, put this beside it, with a greyscale picture next to this file:
      # - Heightfield: {heights: hills.png, max_height: 12, cell_size: 2.5, surface: grass}
  track:
    components:
      - Road: # autopilots follow it
          points: [[0, 0], [45, 0], [90, 0], [140, 35], [130, 95], [60, 105], [0, 80],
                   [-70, 95], [-110, 50], [-85, 8], [-45, 0]]
          width: 11
          closed: true
          smooth: true
  start: {position: [0, 0], components: [SpawnPoint]}

  # A `Collider` without a `Body` never moves. Negative pitch is nose up.
  ramp:
    position: [45, 22, 0.7]
    rotation: [0, -12 deg, 0]
    components: [Collider: {box: [8, 5, 0.3], color: "#d9822b"}]
  # With a `Body`, it can be knocked about.
  barrel: {position: [70, 22], components: [Body: {mass: 30}, Collider: {box: [0.7, 0.7, 1.1]}]}
  # `extends` places a stock prop or vehicle, or a file of your own.
  cones: {position: [25, 7], mirror: true, extends: cone}
  parked: {position: [10, -14], rotation: [0, 0, 90 deg], extends: hatchback}
  # Only for show.
  trees: {position: [15, 50, 0], components: [Decor: {shape: pine, count: 200, clearing: 70, radius: 220}]}
