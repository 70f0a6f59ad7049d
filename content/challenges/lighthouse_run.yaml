name: Lighthouse run
text: Out past the lighthouse, round the rock and home.
order: 11
sign: [62, -341, 180]
medals: [49, 56, 75]
goals:
  - course:
      through: [[85, -430], [95, -485], [20, -500], [-75, -505], [-95, -570], [-20, -600], [80, -545], [120, -470], [105, -420]]
      radius: 10
      say: Steer through the gates
children:
  player: {extends: speedboat, position: [55, -385], rotation: [0, 0, -60 deg]}
