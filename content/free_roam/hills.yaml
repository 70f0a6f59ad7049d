# The hills as `jounce play` shows them. Their trees are solid, which takes longer to load, and what is
# fit for rough ground is parked by the road.
extends: hills
remove: [pines, oaks, rocks]
children:
  woods: {extends: hills_woods}
  raider: {extends: raider, position: [12, -10], rotation: &nose_out [0, 0, 65 deg]}
  monster_truck: {extends: monster_truck, position: [19, -10], rotation: *nose_out}
  hovercraft: {extends: hovercraft, position: [26, -10], rotation: *nose_out}
  copter: {extends: copter, position: [34, -11], rotation: *nose_out}
  offroader: {extends: offroader, position: [6, -10], rotation: *nose_out}
  tank: {extends: tank, position: [-2, -11], rotation: *nose_out}
  truck: {extends: truck, position: [26, 9]}
  trailer: {extends: trailer, position: [13, 9]}
