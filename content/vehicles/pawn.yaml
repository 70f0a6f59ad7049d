# Someone on foot, 1.8 m tall: the capsule is the part above the knees.
name: Pawn
components:
  - Body: {mass: 75}
  - Collider: {capsule: [0.28, 1.45], friction: 0, bounce: 0, color: "#e8702a"}
  - Pawn
