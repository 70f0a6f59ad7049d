# A wooden box of one metre.
name: Crate
components:
  - Body: {mass: 30}
  - Collider: {box: [1, 1, 1], friction: 0.6}
  - Decor: {shape: crate, offset: [0, 0, -0.5]}
