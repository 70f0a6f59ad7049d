# A ring road round a high street with lights, two avenues, a roundabout and a one-way street.
name: Town
children:
  ground: {components: [Plane: {surface: grass}]}

  ring_road:
    components:
      - Road:
          {closed: true, smooth: true, kerb_width: 0, speed_limit: 50 km/h, priority: 1, points:
            [[-30, -150], [30, -150], [90, -150], [130, -150], [165, -135], [180, -100], [180, -60], [180, 0], [180, 60], [180, 100],
             [165, 135], [130, 150], [90, 150], [30, 150], [-30, 150], [-90, 150], [-130, 150], [-165, 135], [-180, 100], [-180, 60],
             [-180, 0], [-180, -60], [-180, -100], [-165, -135], [-130, -150], [-90, -150]]}
  high_street:
    components:
      - Road: {points: [[-176.5, 0], [176.5, 0]], width: 14, lanes: 4, speed_limit: 50 km/h, traffic_lights: true}
  west_avenue: {components: [Road: {points: [[-60, -150], [-60, 150]], speed_limit: 40 km/h, priority: 1}]}
  east_avenue: {components: [Road: {points: [[60, -57], [60, 150]], speed_limit: 40 km/h, priority: 1}]}
  roundabout:
    position: [60, -75, 0]
    components:
      - Road:
          {closed: true, smooth: true, kerb_width: 0, width: 7, lanes: 1, speed_limit: 25 km/h, priority: 2, points:
            [[12.73, 12.73], [0, 18], [-12.73, 12.73], [-18, 0], [-12.73, -12.73], [0, -18], [12.73, -12.73], [18, 0]]}
  south_avenue: {components: [Road: {points: [[60, -150], [60, -93]], speed_limit: 40 km/h}]}
  mill_street: {components: [Road: {points: [[-180, -75], [42, -75]], speed_limit: 30 km/h}]}
  park_street: {components: [Road: {points: [[78, -75], [180, -75]], speed_limit: 30 km/h}]}
  church_street: {components: [Road: {points: [[-180, 75], [60, 75]], speed_limit: 30 km/h}]}
  school_lane: {components: [Road: {points: [[60, 75], [180, 75]], width: 5.5, lanes: 1, speed_limit: 30 km/h}]}

  start: {position: [-35, -5.25], components: [SpawnPoint]}
  traffic: {components: [Traffic: {count: 20}]}

  west_shops_north:
    position: [-120, 21, 0]
    children: &shops
      sidewalk: {position: [0, -2, 0], components: [Collider: {box: [98, 24, 0.2], surface: &paved {extends: asphalt, color: "#aaa69c"}}]}
      tree_a: {extends: oak, position: [-28, -11, 0], scale: 0.7}
      tree_b: {extends: oak, position: [9, -11, 0], scale: 0.7}
      a: {position: [-36, 0, 4.5], components: [Collider: {box: [18, 14, 9], color: "#e6d9bd"}, Building: {roof: 4}]}
      b: {position: [-19, 0, 6], components: [Collider: {box: [16, 14, 12], color: "#cc8f73"}, Building: {roof: 4, roof_color: &slate "#59606b"}]}
      c: {position: [-1, 0, 7.5], components: [Collider: {box: [20, 14, 15], color: "#ebe8de"}, Building]}
      d: {position: [17, 0, 4.5], components: [Collider: {box: [16, 14, 9], color: "#b3c7d1"}, Building: {roof: 4}]}
      e: {position: [35, 0, 6], components: [Collider: {box: [20, 14, 12], color: "#edcc8f"}, Building: {roof: 4.5}]}
  west_shops_south: {position: [-120, -21, 0], rotation: &about [0, 0, 180 deg], children: *shops}
  middle_shops: {position: [0, -21, 0], rotation: *about, children: *shops}
  east_shops: {position: [120, -21, 0], rotation: *about, children: *shops}
  offices:
    position: [120, 0, 0]
    children:
      forecourt: {position: [0, 27, 0], components: [Collider: {box: [98, 40, 0.2], surface: *paved}]}
      a: {position: [-31, 28, 16.5], components: [Collider: {box: [26, 28, 33], color: "#b8c7cc"}, Building]}
      b: {position: [1, 24, 10.5], components: [Collider: {box: [28, 20, 21], color: "#ebe8de"}, Building]}
      c: {position: [32, 27, 13.5], components: [Collider: {box: [22, 26, 27], color: "#c7b099"}, Building]}
  square: {position: [0, 37, 0], components: [Collider: {box: [98, 60, 0.2], surface: *paved}]}
  town_hall:
    position: [0, 56, 0]
    children:
      hall: {position: [0, 0, 6], components: [Collider: {box: [48, 16, 12], color: "#f0e0b8"}, Building: {roof: 6, roof_color: &copper "#4f9483"}]}
      tower: {position: [0, -7, 13.5], components: [Collider: {box: [8, 8, 27], color: "#f0e0b8"}, Building: {roof: 10, roof_color: *copper}]}
  fountain:
    position: [0, 28, 0]
    children:
      basin: {position: [0, 0, 0.3], components: [Collider: {cylinder: [5, 0.6], color: "#d6d2c6"}]}
      water: {position: [0, 0, 0.33], components: [Collider: {cylinder: [4.5, 0.6], color: "#4f9fd1"}]}
      column: {position: [0, 0, 2], components: [Collider: {cylinder: [0.5, 4], color: "#d6d2c6"}]}
  square_trees:
    position: [0, 0, 0]
    rotation: [0, 0, 90 deg]
    children:
      a: {extends: oak, position: [19, 22, 0], mirror: true}
      b: {extends: oak, position: [19, 40, 0], mirror: true}
      c: {extends: oak, position: [34, 40, 0], mirror: true}
  island_tree: {extends: oak, position: [60, -75, 0]}

  west_houses:
    position: [-120, 91, 0]
    children: &houses
      tree_a: {extends: oak, position: [-27, 10, 0]}
      tree_b: {extends: pine, position: [8, 11, 0], scale: 0.8}
      tree_c: {extends: oak, position: [27, -7, 0], scale: 0.7}
      a: {position: [-36, 0, 3], components: [Collider: {box: [11, 9, 6], color: "#f2eee3"}, Building: {roof: 3.5}]}
      b: {position: [-18, 1, 3], components: [Collider: {box: [9, 11, 6], color: "#edcc8f"}, Building: {roof: 3.5, roof_color: *slate}]}
      c: {position: [0, 0, 1.6], components: [Collider: {box: [13, 9, 3.2], color: "#cc8f73"}, Building: {roof: 3.5, roof_color: *slate}]}
      d: {position: [18, 1, 3], components: [Collider: {box: [10, 10, 6], color: "#b3c2a6"}, Building: {roof: 3.5}]}
      e: {position: [36, 0, 3], components: [Collider: {box: [11, 9, 6], color: "#e6d9bd"}, Building: {roof: 3.5}]}
  church_houses: {position: [-120, 59, 0], rotation: *about, children: *houses}
  middle_houses: {position: [0, 91, 0], children: *houses}
  east_houses: {position: [120, 91, 0], children: *houses}
  north_houses: {position: [0, 134, 0], rotation: *about, children: *houses}
  mill_houses_north: {position: [-120, -59, 0], children: *houses}
  mill_houses_south: {position: [-120, -91, 0], rotation: *about, children: *houses}
  south_houses: {position: [-6, -91, 0], rotation: *about, children: *houses}
  ring_houses: {position: [0, -134, 0], children: *houses}

  # Only for show.
  park: {position: [122, -108, 0], components: [Decor: {shape: oak, count: 40, radius: 45}]}
  oaks: {components: [Decor: {shape: oak, count: 500, radius: 300}]}
  pines: {components: [Decor: {shape: pine, count: 400, clearing: 215, radius: 380}]}
  mountains: {components: [Decor: {shape: mountain, count: 18, clearing: 560, radius: 640}]}
