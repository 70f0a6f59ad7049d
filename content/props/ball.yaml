# Light, bouncy and taller than a car.
name: Ball
components:
  - Body: {mass: 25}
  - Collider: {sphere: 1.1, bounce: 0.6, color: "#f0c330"}
