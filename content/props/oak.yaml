# A broad tree, 7 m tall, whose trunk is solid.
name: Oak
components:
  - Decor: {shape: oak}
  - Collider: {capsule: [0.4, 12]}  # Half of it is underground.
