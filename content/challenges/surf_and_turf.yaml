name: Surf and turf
text: Off the sand, round the bay and back. A hovercraft has no grip, so turn early.
order: 10
sign: [-205, -371, 90]
medals: [30, 37, 60]
goals:
  - course:
      through: [[-228, -425], [-262, -500], [-335, -495], [-345, -440], [-285, -425], [-224, -385]]
      radius: 11
      say: Skim through the gates
children:
  player: {extends: hovercraft, position: [-224, -364], rotation: [0, 0, -90 deg]}
