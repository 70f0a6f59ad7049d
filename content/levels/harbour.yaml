# A quay in a sea that is 8 m deep. Straight ahead of the start is a slipway.
name: Harbour
children:
  sea: {components: [Water: {waves: 0.25, wavelength: 24, wave_heading: 120 deg}]}
  breeze: {components: [Air: {wind: [-3.5, 4.5, 0]}]}
  bed: {position: [0, 0, -8], components: [Plane: {surface: sand}]}
  quay: {position: [-40, 0, -3.4], components: [Collider: {box: [80, 120, 9.2], surface: &paved {extends: asphalt, color: "#9a978f"}}]}
  slipway:
    components:
      - Collider: {hull: [[0, -5, 1.2], [0, 5, 1.2], [0, -5, -8], [0, 5, -8], [70, -5, -8], [70, 5, -8]], surface: *paved}
  jetty: {position: [20, 22, 0.75], components: [Collider: {box: [40, 3, 0.3], color: &wood "#9c7248"}]}
  piles:
    children:
      a: {position: [12, 23.3, -3.2], components: &pile [Collider: {cylinder: [0.2, 9.6], color: "#4d3b2a"}]}
      b: {position: [25, 23.3, -3.2], components: *pile}
      c: {position: [39, 23.3, -3.2], components: *pile}
  start: {position: [-15, 0], components: [SpawnPoint]}
  mooring: {position: [22, 17.5, 0], components: [SpawnPoint]} # What has no wheels starts here.

  jump: {position: [150, -25, 0.1], rotation: [0, -11 deg, 0], components: [Collider: {box: [14, 7, 0.4], friction: 0.05, color: "#d9822b"}]}
  channel:
    children:
      a: {extends: buoy, position: [70, 30, 0], mirror: true}
      b: {extends: buoy, position: [120, 45, 0], mirror: true}
      c: {extends: buoy, position: [180, 45, 0], mirror: true}
  flotsam:
    children:
      a: {extends: crate, position: [60, 12]}
      b: {extends: crate, position: [62, 9]}
      c: {extends: crate, position: [-3, -12]}
      ball: {extends: ball, position: [90, 4]}
  island:
    position: [300, 60, 0]
    components:
      - Collider:
          hull: [[-70, 0, -8], [-40, 55, -8], [35, 60, -8], [70, 0, -8], [40, -55, -8], [-35, -60, -8], [-22, 0, 2], [-10, 18, 2], [12, 20, 2], [24, 0, 2], [12, -18, 2], [-12, -20, 2]]
          surface: sand
  trees:
    position: [300, 60, 2]
    children:
      a: {extends: pine, position: [0, 0, 0]}
      b: {extends: pine, position: [-8, 9, 0]}
      c: {extends: oak, position: [7, -9, 0]}

  # Only for show.
  mountains: {position: [0, 0, -8], components: [Decor: {shape: mountain, count: 14, clearing: 600, radius: 680}]}
