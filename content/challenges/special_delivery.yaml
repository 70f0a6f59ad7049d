name: Special delivery
text: Fork up the pallet, and set it down on the loading dock.
order: 8
sign: [-84, -46, 0]
medals: [17, 28, 60]
goals:
  - park: {what: pallet, at: [-110, -27.55], size: [1.9, 3], heading: 90, say: Lift the pallet onto the dock}
children:
  player: {extends: forklift, position: [-104, -56], rotation: &north [0, 0, 90 deg]}
  pallet: {extends: pallet, position: [-104, -48, 10.17], rotation: *north}
  load: {extends: crate, position: [-104, -48, 10.7]}
  dock: {position: [-110, -26.5, 10.5], components: [Collider: {box: [6, 4, 1], color: "#9a9c9e"}]}
