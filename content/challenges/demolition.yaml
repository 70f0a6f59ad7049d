name: Demolition
text: Five silos must go, and not all are in sight. Aim with the hull, or swing the turret.
order: 9
sign: [-166, -74, 0]
medals: [22, 35, 70]
goals:
  - wreck: {targets: [silo_1, silo_2, silo_3, silo_4, silo_5], say: Shell the silos}
children:
  player: {extends: tank, position: [-80, -62], rotation: [0, 0, 180 deg]}
  silo_1:
    position: [-125, -62]
    components: &silo
      - Body: {mass: 1500}
      - Collider: {cylinder: [1.6, 5], color: "#d8402f"}
      - Health: {full: 60}
  silo_2: {position: [-135, -92], components: *silo}
  silo_3: {position: [-150, -40], components: *silo}
  silo_4: {position: [-172, -112], components: *silo}
  silo_5: {position: [-172, -16], components: *silo}
