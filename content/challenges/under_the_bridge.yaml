name: Under the bridge
text: Take off, turn over the sea, and fly up the gorge. There is room. Just.
order: 13
sign: [-440, -185, 0]
medals: [60, 68, 90]
goals:
  - course:
      through: [[-480, 330, 25], [-545, 560, 45], [-480, 770, 55], [-290, 810, 50], [-178, 640, 40], [-176, 450, 30], [-180, 305, 28]]
      shape: ring
      radius: 18
      say: Take off, and fly through the rings
children:
  player: {extends: airplane, position: [-470, -200], rotation: [0, 0, 90 deg]}
