name: Rush hour
text: Three parcels, and a town full of traffic. Stop in each bay.
order: 1
sign: [1, -245, -90]
medals: [53, 63, 90]
goals:
  - park: {at: [0, -182.8], size: [8, 4], say: Stop in the bay on Top Street}
  - park: {at: [-132.2, -290], size: [8, 4], heading: 90, say: Next is West Street}
  - park: {at: [-60, -327.2], size: [8, 4], say: The last is for the quay}
children:
  player: {extends: hatchback, position: [0, -257]}
  traffic: {position: [0, -255, 0], components: [Traffic: {count: 14, radius: 150}]}
