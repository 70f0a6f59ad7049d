# A walled yard, 400 m by 300 m. Straight ahead of the start is clear, and leads under the bridge.
name: Playground
children:
  ground: {components: [Plane: {surface: grass}]}
  start: {position: [0, 0], components: [SpawnPoint]}

  # Later roads lie on top of earlier ones. A short, wide one makes a patch.
  apron: {components: [Road: {points: [[-70, 0], [70, 0]], width: 200, follow: false}]}
  ring_road:
    components:
      - Road:
          points: [[0, 0], [70, 0], [140, 0], [178, 35], [178, 95], [140, 130], [0, 130], [-140, 130], [-178, 95], [-178, 35], [-140, 0], [-70, 0]]
          width: 10
          closed: true
          smooth: true
  skid_pad:
    position: [-70, 55, 0]
    components:
      - Road:
          points: [[25.0, 0.0], [21.65, 12.5], [12.5, 21.65], [0.0, 25.0], [-12.5, 21.65], [-21.65, 12.5], [-25.0, 0.0], [-21.65, -12.5], [-12.5, -21.65], [-0.0, -25.0], [12.5, -21.65], [21.65, -12.5]]
          width: 9
          closed: true
          smooth: true
          follow: false
          surface: {extends: asphalt, color: "#7d8087"}
  ice: {components: [Road: {points: [[-115, -45], [-80, -45]], width: 40, surface: ice, follow: false}]}
  sand: {components: [Road: {points: [[-150, -115], [-90, -120]], width: 36, surface: sand, follow: false}]}
  dirt: {components: [Road: {points: [[-50, -118], [10, -126], [70, -116], [130, -124]], width: 22, smooth: true, surface: dirt, follow: false}]}
  cobbles:
    position: [-35, -16, 0]
    components:
      - Heightfield: {heights: cobbles.png, max_height: 5 cm, cell_size: 13 cm, surface: {color: "#8d8478", texture: plain}}

  small_ramp: {extends: kicker, position: [35, 14, 0]}
  jump:
    children:
      take_off: {position: [27.039, -30, 1.204], rotation: [0, -11.310 deg, 0], components: [Collider: {box: [14.277, 7, 0.4], color: &orange "#d9822b"}]}
      landing: {position: [60.98, -30, 1.101], rotation: [0, -5.711 deg, 180 deg], components: [Collider: {box: [26.13, 10, 0.4], color: *orange}]}
  bridge:
    position: [100, 0, 0]
    children:
      deck: {position: [0, 0, 4.8], components: [Collider: {box: [9, 24, 0.4], color: &concrete "#a9a69f"}]}
      south: {position: [0, -27.969, 2.302], rotation: [0, -8.881 deg, 90 deg], components: [Collider: {box: [32.388, 9, 0.4], color: *concrete}]}
      north: {position: [0, 27.969, 2.302], rotation: [0, -8.881 deg, -90 deg], components: [Collider: {box: [32.388, 9, 0.4], color: *concrete}]}
      east_rail: {position: [4.35, 0, 5.3], components: [Collider: {box: [0.3, 24, 0.6], color: &red "#c8372d"}]}
      west_rail: {position: [-4.35, 0, 5.3], components: [Collider: {box: [0.3, 24, 0.6], color: *red}]}
      pier: {position: [0, 11.2, 2.3], mirror: true, components: [Collider: {box: [7, 1.2, 4.6], color: *concrete}]}
  bank: {extends: banked_turn, position: [125, -58, 0]}
  ferry:
    position: [0, 70, 0]
    children:
      up: {position: [-5.98, 0, 0.401], rotation: [0, -5.711 deg, 0], components: [Collider: {box: [12.06, 7, 0.4], color: *concrete}]}
      platform:
        position: [4.55, 0, 0.6]
        components: [Mover: {travel: [0, 30, 0], speed: 3, pause: 4}, Collider: {box: [9, 7, 1.2], color: "#f0c330"}]
      down: {position: [15.08, 30, 0.401], rotation: [0, -5.711 deg, 180 deg], components: [Collider: {box: [12.06, 7, 0.4], color: *concrete}]}

  crates:
    position: [60, 32, 0]
    children:
      a: {extends: crate, position: [0, -1.8, 0.5]}
      b: {extends: crate, position: [0, -0.6, 0.5]}
      c: {extends: crate, position: [0, 0.6, 0.5]}
      d: {extends: crate, position: [0, 1.8, 0.5]}
      e: {extends: crate, position: [0, -1.2, 1.5]}
      f: {extends: crate, position: [0, 0, 1.5]}
      g: {extends: crate, position: [0, 1.2, 1.5]}
      h: {extends: crate, position: [0, -0.6, 2.5]}
      i: {extends: crate, position: [0, 0.6, 2.5]}
      j: {extends: crate, position: [0, 0, 3.5]}
  slalom:
    children:
      a: {extends: cone, position: [-50, -58]}
      b: {extends: cone, position: [-34, -58]}
      c: {extends: cone, position: [-18, -58]}
      d: {extends: cone, position: [-2, -58]}
      e: {extends: cone, position: [14, -58]}
      f: {extends: cone, position: [30, -58]}
      g: {extends: cone, position: [46, -58]}
      h: {extends: cone, position: [62, -58]}
  ball: {extends: ball, position: [20, 38]}

  walls:
    children:
      side: {position: [0, 150, 1.5], mirror: true, components: [Collider: {box: [401, 1, 3], color: *concrete}]}
      east: {position: [200, 0, 1.5], components: [Collider: {box: [1, 300, 3], color: *concrete}]}
      west: {position: [-200, 0, 1.5], components: [Collider: {box: [1, 300, 3], color: *concrete}]}

  # Only for show.
  pines: {components: [Decor: {shape: pine, size: [7, 7, 15], count: 420, clearing: 215, radius: 330}]}
  mountains: {components: [Decor: {shape: mountain, count: 18, clearing: 500, radius: 580}]}
