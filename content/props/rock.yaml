# A boulder, 1 m tall.
name: Rock
components:
  - Decor: {shape: rock}
  - Collider: {sphere: 0.95}
