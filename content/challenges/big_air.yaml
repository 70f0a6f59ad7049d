name: Big air
text: Forty seconds, four ramps and a monster truck. Each metre flown counts, if you land it.
order: 15
sign: [8, -24, 180]
unit: m
medals: [54, 40, 18]
goals:
  - jump: {seconds: 40, say: Jump as far and as often as you can}
children:
  player: {extends: monster_truck, position: [5, -25]}
