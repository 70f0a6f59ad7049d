# What a `Launcher` fires.
name: Grenade
components:
  - Body: {mass: 1}
  - Collider: {sphere: 0.11, bounce: 0, color: "#33372c"}
  - Grenade
