# A wooden pier, 40 m long. It ramps down along X, from a quay 2.5 m high to a deck just over the water at 0.
name: Pier
children:
  ramp: {position: [5.95, 0, 1.5], rotation: [0, 8.5 deg, 0], components: [Collider: {box: [12.15, 3.5, 0.3], color: &wood "#b98a57"}]}
  deck: {position: [26, 0, 0.6], components: [Collider: {box: [28, 3.5, 0.3], color: *wood}]}
  near_pile: {position: [13, 1.9, -2.3], mirror: true, components: &pile [Collider: {cylinder: [0.2, 7.6], color: "#5b4430"}]}
  middle_pile: {position: [26, 1.9, -2.3], mirror: true, components: *pile}
  far_pile: {position: [39.5, 1.9, -2.3], mirror: true, components: *pile}
