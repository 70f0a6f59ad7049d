name: Air taxi
text: Show a fare the harbour from the air, and set down on the headland.
order: 12
sign: [-405, -100, 180]
medals: [35, 48, 80]
goals:
  - course:
      through: [[-10, -375, 14], [0, -425, 24], [45, -495, 18], [110, -490, 8], [175, -460, 26]]
      shape: ring
      radius: 7
      say: Fly through the rings
  - park: {at: [240, -438], size: [10, 10], say: Land in the bay}
children:
  player: {extends: copter, position: [-10, -340], rotation: [0, 0, -90 deg]}
