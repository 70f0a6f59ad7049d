# The playground as `jounce play` shows it: what can be driven on land is parked beside the way ahead.
extends: playground
children:
  electric: {extends: electric, position: [7, -11], rotation: [0, 0, 65 deg]}
  hatchback: {extends: hatchback, position: [12, -11], rotation: &nose_out [0, 0, 65 deg]}
  drift_coupe: {extends: drift_coupe, position: [17, -11], rotation: *nose_out}
  supercar: {extends: supercar, position: [22, -11], rotation: *nose_out}
  sedan: {extends: sedan, position: [27, -11], rotation: *nose_out}
  raider: {extends: raider, position: [32, -11], rotation: *nose_out}
  monster_truck: {extends: monster_truck, position: [38, -11], rotation: *nose_out}
  hovercraft: {extends: hovercraft, position: [45, -11], rotation: *nose_out}
  flying_car: {extends: flying_car, position: [51, -11], rotation: *nose_out}
  copter: {extends: copter, position: [59, -12], rotation: *nose_out}
  race_car: {extends: race_car, position: [2, -11], rotation: *nose_out}
  offroader: {extends: offroader, position: [-7, -11], rotation: *nose_out}
  semi: {extends: semi, position: [14, -20.5]}
  semi_trailer: {extends: semi_trailer, position: [2, -20.5]}
  forklift: {extends: forklift, position: [9, 9], rotation: [0, 0, 90 deg]}
  pallet: {extends: pallet, position: [9, 15], rotation: &across [0, 0, 90 deg]}
  load: {extends: crate, position: [9, 15, 0.68]}
  second_pallet: {extends: pallet, position: [12, 15], rotation: *across}
  second_load: {extends: crate, position: [12, 15, 0.68]}
  motorcycle: {extends: motorcycle, position: [-2, -10], rotation: *nose_out}
  truck: {extends: truck, position: [42, 23]}
  tank: {extends: tank, position: [-14, -12], rotation: *nose_out}
  trailer: {extends: trailer, position: [29, 23]}
  airplane: {extends: airplane, position: [-185, -82]} # with a run ahead of it
  strip: {components: [Road: {points: [[-192, -82], [70, -82]], width: 16, follow: false}]}
  runway: {position: [-172, -82], components: [SpawnPoint]}
