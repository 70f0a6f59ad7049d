# A conifer, 10 m tall, whose trunk is solid.
name: Pine
components:
  - Decor: {shape: pine}
  - Collider: {capsule: [0.35, 16]}  # Half of it is underground.
