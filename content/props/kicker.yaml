# A 12° ramp whose lower edge is flush with the ground at the origin. Give it a height: [x, y, 0].
name: Kicker
children:
  slope: {position: [3.944, 0, 0.685], rotation: [0, -12 deg, 0], components: [Collider: {box: [8, 5, 0.3], color: "#d9822b"}]}
  post: {position: [7.4, 0, 0.65], components: [Collider: {box: [0.5, 4.6, 1.3], color: "#6b6e75"}]}
