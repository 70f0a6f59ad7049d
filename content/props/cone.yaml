# A heavy foot under two thinner tiers.
name: Cone
components:
  - Body: {mass: 3, center_of_mass: [0, 0, 0.12]}
  - Collider: {box: [0.42, 0.42, 0.06], friction: 0.7}
  - Decor: {shape: cone, offset: [0, 0, -0.03]}
children:
  skirt: {position: [0, 0, 0.19], components: [Collider: {capsule: [0.13, 0.42]}]}
  tip: {position: [0, 0, 0.48], components: [Collider: {capsule: [0.075, 0.4]}]}
