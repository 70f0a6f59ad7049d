name: Hill climb
text: Four hairpins, from the coast road to the summit.
order: 2
sign: [140, 70, -45]
medals: [49, 56, 75]
goals:
  - course:
      through: [[116, 130], [-9, 153], [62, 174], [134, 195], [68, 216], [1, 237], [58, 258], [117, 282], [50, 317], [-20, 325]]
      radius: 6
      say: Climb to the summit
children:
  player: {extends: electric, position: [151, 90], rotation: [0, 0, 90 deg]}
