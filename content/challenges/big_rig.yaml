name: Big rig
text: Bring the semi in at the site's gate, and back its trailer in between the containers.
order: 7
sign: [-80, -74, 0]
medals: [48, 65, 110]
goals:
  - course: {through: [[-36, -60], [-66, -60]], radius: 7, say: Turn in at the gate}
  - park: {what: trailer, at: [-112, -84], size: [15, 5], heading: 180, skew: 8, say: Back the trailer into the bay}
children:
  player: {extends: semi, position: [-5, -60], rotation: [0, 0, 180 deg]}
  trailer: {extends: semi_trailer, position: [10, -60], rotation: [0, 0, 180 deg]}
  dock:
    position: [-110, -84, 11.3]
    children:
      side: {position: [0, 5, 0], mirror: true, components: [Collider: {box: [12, 2.4, 2.6], color: "#2f7fb5"}]}
      end: {position: [8.5, 0, 0], components: [Collider: {box: [2.4, 12, 2.6], color: "#d8402f"}]}
