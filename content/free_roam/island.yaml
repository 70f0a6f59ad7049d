# The island as `jounce` shows it: with traffic, and with each stock vehicle where it belongs.
extends: island
children:
  # On the square.
  sedan: {extends: sedan, position: [-14, -243], rotation: &south [0, 0, -90 deg]}
  hatchback: {extends: hatchback, position: [-9, -243], rotation: *south}
  electric: {extends: electric, position: [19, -243], rotation: *south}
  # At the harbour, and on the beach.
  motorcycle: {extends: motorcycle, position: [14, -337], rotation: [0, 0, 30 deg]}
  bicycle: {extends: bicycle, position: [20, -337], rotation: [0, 0, 30 deg]}
  speedboat: {extends: speedboat, position: [45.4, -371], rotation: *south}
  hovercraft: {extends: hovercraft, position: [-226, -368], rotation: *south}
  raider: {extends: raider, position: [-204, -362], rotation: [0, 0, -120 deg]}
  # In the stunt park.
  monster_truck: {extends: monster_truck, position: [12, -46], rotation: &nose_out [0, 0, -60 deg]}
  drift_coupe: {extends: drift_coupe, position: [19, -47], rotation: *nose_out}
  flying_car: {extends: flying_car, position: [26, -47], rotation: *nose_out}
  ball: {extends: ball, position: [38, -50]}
  crates:
    position: [62, -50, 10]
    children:
      low: {extends: crate, position: [0, 1.2, 0.5], mirror: true}
      low_middle: {extends: crate, position: [0, 0, 0.5]}
      high: {extends: crate, position: [0, 0.6, 1.5], mirror: true}
      top: {extends: crate, position: [0, 0, 2.5]}
  # On the building site.
  tank: {extends: tank, position: [-180, -62], rotation: &west [0, 0, 180 deg]}
  semi: {extends: semi, position: [-104, -80]}
  semi_trailer: {extends: semi_trailer, position: [-116, -80]}
  truck: {extends: truck, position: [-104, -92]}
  trailer: {extends: trailer, position: [-117, -92]}
  forklift: {extends: forklift, position: [-104, -46], rotation: &north [0, 0, 90 deg]}
  pallet: {extends: pallet, position: [-104, -40, 10.17], rotation: *north}
  load: {extends: crate, position: [-104, -40, 10.68]}
  second_pallet: {extends: pallet, position: [-107, -40, 10.17], rotation: *north}
  second_load: {extends: crate, position: [-107, -40, 10.68]}
  # In the pits.
  race_car: {extends: race_car, position: [289, -34], rotation: [0, 0, -70 deg]}
  supercar: {extends: supercar, position: [289, -22], rotation: [0, 0, -70 deg]}
  # At the airstrip, and on the summit.
  airplane: {extends: airplane, position: [-422, -170], rotation: *west}
  copter: {extends: copter, position: [-405, -116], rotation: *west}
  offroader: {extends: offroader, position: [-28, 305], rotation: *south}

  town_traffic: {position: [0, -285, 0], components: [Traffic: {count: 28, vehicle: hatchback, radius: 160}]}
  country_traffic: {position: [-200, 130, 0], components: [Traffic: {count: 22, radius: 275}]}
