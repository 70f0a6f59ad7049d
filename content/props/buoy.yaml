# A mark for a channel, ballasted to float upright. Give it a height, [x, y, 0], to moor it there.
name: Buoy
components:
  - Body: {mass: 110, center_of_mass: [0, 0, -0.45]}
  - Collider: {cylinder: [0.45, 0.6], color: "#e8552a"}
  - Rope: {anchor: [0, 0, -4], length: 5}
children:
  top: {position: [0, 0, 0.8], components: [Visual: {cylinder: [0.3, 1, 0.04], color: "#f0c330"}]}
