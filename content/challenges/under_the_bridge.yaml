name: Under the bridge
text: Take off, bank over the harbour, and fly down the gorge. There is room. Just.
order: 13
sign: [-440, -185, 0]
medals: [49, 54, 75]
goals:
  - course:
      through: [[-465, -300, 24], [-235, -530, 35], [5, -310, 60], [-70, -60, 65], [-165, 170, 42], [-180, 318, 30]]
      shape: ring
      radius: 18
      say: Take off, and fly through the rings
children:
  player: {extends: airplane, position: [-470, 200], rotation: [0, 0, -90 deg]}
