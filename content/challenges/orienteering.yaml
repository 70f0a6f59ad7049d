name: Orienteering
text: Five flags on the mountainside, in any order, and no road to any of them.
order: 5
sign: [-146, 93, -90]
medals: [52, 62, 95]
goals:
  - collect: {at: [[-118, 135], [-120, 170], [-152, 180], [-188, 190], [-180, 120]], radius: 6, say: Collect the flags}
children:
  player: {extends: offroader, position: [-150, 85], rotation: [0, 0, 80 deg]}
