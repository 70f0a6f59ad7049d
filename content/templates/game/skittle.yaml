# A giant skittle: light, and top-heavy enough to take its neighbours with it.
name: Skittle
components:
  - Body: {mass: 12, center_of_mass: [0, 0, 0.5]}
  - Collider: {cylinder: [0.36, 1.3], color: "#f7f4ea", friction: 0.3, bounce: 0.5}
  - Skittle # this game's own component, from skittles.py
children:
  shoulders: {position: [0, 0, 0.65], components: [Collider: {sphere: 0.36, color: "#f7f4ea"}]}
  collar: {position: [0, 0, 1.1], components: [Collider: {cylinder: [0.19, 0.3], color: "#d7263d"}]}
  head: {position: [0, 0, 1.46], components: [Collider: {sphere: 0.28, color: "#f7f4ea"}]}
