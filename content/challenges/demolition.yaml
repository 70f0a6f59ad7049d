name: Demolition
text: Five silos must go, and not all are in sight. Aim with the hull, or swing the turret.
order: 9
sign: [-166, -74, 0]
medals: [30, 45, 80]
goals:
  - wreck: {targets: [first, second, third, fourth, fifth], say: Shell the silos}
children:
  player: {extends: tank, position: [-80, -62], rotation: [0, 0, 180 deg]}
  first:
    position: [-125, -62]
    components: &silo
      - Body: {mass: 1500}
      - Collider: {cylinder: [1.6, 5], color: "#d8402f"}
      - Health: {full: 60}
  second: {position: [-135, -92], components: *silo}
  third: {position: [-150, -40], components: *silo}
  fourth: {position: [-172, -112], components: *silo}
  fifth: {position: [-172, -16], components: *silo}
