# A heavy foot under two thinner tiers.
name: Cone
components:
  - Body: {mass: 3, center_of_mass: [0, 0, 0.12]}
  - Collider: {box: [0.42, 0.42, 0.06], color: "#2b2b2e", friction: 0.7}
children:
  skirt: {position: [0, 0, 0.19], components: [Collider: {capsule: [0.13, 0.42], color: "#ff6a13"}]}
  tip: {position: [0, 0, 0.48], components: [Collider: {capsule: [0.075, 0.4], color: "#f4f1ea"}]}
