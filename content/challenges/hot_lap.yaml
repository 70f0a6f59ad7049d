name: Hot lap
text: One lap of the circuit, on slicks. The faster it goes, the harder its wings press it down.
order: 3
sign: [258, -30, -90]
medals: [36, 41, 55]
goals:
  - course: {along: track, say: Drive one lap}
children:
  player: {extends: race_car, position: [310, -32], rotation: [0, 0, -90 deg]}
