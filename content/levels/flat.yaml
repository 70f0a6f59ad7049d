# One endless asphalt plane.
name: Flat
children:
  ground: {components: [Plane: {surface: asphalt}]}
  start: {position: [0, 0], components: [SpawnPoint]}
