name: Crate
components:
  - Body: {mass: 30}
  - Collider: {box: [1, 1, 1], color: "#b98a4e", friction: 0.6}
