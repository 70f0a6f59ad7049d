name: Orienteering
text: Five flags on the mountainside, in any order, and no road to any of them.
order: 5
sign: [-150, 85, -90]
medals: [40, 50, 80]
goals:
  - collect: {at: [[-118, 140], [-105, 180], [-150, 172], [-188, 190], [-180, 120]], radius: 6, say: Collect the flags}
children:
  player: {extends: offroader, position: [-150, 85], rotation: [0, 0, 80 deg]}
