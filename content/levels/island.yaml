# An island 1.1 km across. X is east, Y is north, and the sea is at 0. The coast road passes each place.
# tools/make_island.py shapes the land to these roads and places the scenery: run it after moving one.
name: Island
children:
  weather: {components: [Weather: {visibility: 4500, sun_bearing: 245 deg}]}
  sea: {components: [Water: {color: "#1c86ad"}]}
  sea_bed: {position: [0, 0, -6], components: [Plane: {surface: {extends: sand, color: "#17558a"}}]}
  land:
    position: [0, 0, -8]
    components:
      - Heightfield: {heights: island.png, max_height: 262.14, cell_size: 5, surface: {extends: grass, color: "#62a345"}}
      - Landscape: {shore: 1.7, peak: 122, meadow: "#a9bd5a"}
  scenery: {components: [Scenery: {items: island.csv}, Collider: {friction: 0.2}]}

  # What is paved but has no lanes. Later roads lie on top of earlier ones.
  sidewalks:
    children:
      quay: {components: [Road: {points: [[-130, -325], [140, -325]], width: 18.5, surface: &flags {extends: asphalt, color: "#c9bfa9"}, follow: false}]}
      high: {components: [Road: {points: [[-130, -255], [140, -255]], width: 18.5, surface: *flags, follow: false}]}
      top: {components: [Road: {points: [[-130, -185], [140, -185]], width: 18.5, surface: *flags, follow: false}]}
      west: {components: [Road: {points: [[-130, -325], [-130, -185]], width: 18.5, surface: *flags, follow: false}]}
      church: {components: [Road: {points: [[-40, -325], [-40, -185]], width: 18.5, surface: *flags, follow: false}]}
      market: {components: [Road: {points: [[50, -325], [50, -185]], width: 18.5, surface: *flags, follow: false}]}
      east: {components: [Road: {points: [[140, -325], [140, -185]], width: 18.5, surface: *flags, follow: false}]}
      square: {components: [Road: {points: [[-14, -234], [24, -234]], width: 48, surface: *flags, follow: false}]}
  sands: {components: [Road: {points: [[-290, -362], [-245, -368], [-190, -366]], width: 30, surface: {extends: sand, rolling_resistance: 0.05, color: &sand "#ecd9a0"}, follow: false}]}
  beach_track: {components: [Road: {points: [[-215, -324], [-215, -356]], width: 6, surface: {extends: dirt, color: *sand}, follow: false}]}
  site_yard: {components: [Road: {points: [[-130, -65], [-145, -65]], width: 120, surface: &earth {extends: dirt, color: "#b08a5c"}, follow: false}]}
  site_track: {components: [Road: {points: [[-40, -60], [-80, -60]], width: 12, surface: *earth, follow: false}]}
  park_floor: {components: [Road: {points: [[70, -50], [100, -50]], width: 170, surface: &blue {extends: asphalt, color: "#6d8299"}, follow: false}]}
  park_west_gate: {components: [Road: {points: [[-40, -60], [-17, -60]], width: 10, surface: *blue, follow: false}]}
  park_east_gate: {components: [Road: {points: [[186, -60], [215, -60]], width: 10, surface: *blue, follow: false}]}
  paddock: {components: [Road: {points: [[260, -75], [260, 15]], width: 44, surface: &concrete {extends: asphalt, color: "#9a9c9e"}, follow: false}]}
  paddock_drive: {components: [Road: {points: [[215, -60], [290, -60]], width: 9, follow: false}]}
  pit_lane: {components: [Road: {points: [[310, 85], [300, 62], [292, 35], [292, -85], [300, -118], [310, -145]], width: 11, follow: false}]}
  apron: {components: [Road: {points: [[-405, -178], [-405, -112]], width: 62, surface: *concrete, follow: false}]}
  taxiway: {components: [Road: {points: [[-335, -170], [-470, -170]], width: 11, follow: false}]}
  strip: {components: [Road: {points: [[-470, -250], [-470, 250]], width: 28, follow: false}]}
  lookout: {components: [Road: {points: [[-34, 309], [-6, 309]], width: 26, surface: *flags, follow: false}]}
  lay_by: {components: [Road: {points: [[240, -437], [242, -440]], width: 20, surface: *flags, follow: false}]}

  # The town.
  quay_street: {components: [Road: {points: [[-130, -325], [140, -325]], width: 9, speed_limit: 40 km/h, priority: 1}]}
  high_street: {components: [Road: {points: [[-130, -255], [140, -255]], width: 9, speed_limit: 40 km/h, priority: 1, traffic_lights: true}]}
  top_street: {components: [Road: {points: [[-130, -185], [140, -185]], width: 9, speed_limit: 40 km/h, priority: 1}]}
  west_street: {components: [Road: {points: [[-130, -325], [-130, -185]], width: 9, speed_limit: 30 km/h}]}
  church_street: {components: [Road: {points: [[-40, -325], [-40, -185]], width: 9, speed_limit: 30 km/h}]}
  market_street: {components: [Road: {points: [[50, -325], [50, -185]], width: 9, speed_limit: 30 km/h}]}
  east_street: {components: [Road: {points: [[140, -325], [140, -185]], width: 9, speed_limit: 30 km/h}]}

  # The country.
  coast_road:
    components:
      - Road:
          {smooth: true, kerb_width: 0, width: 9, speed_limit: 70 km/h, priority: 1, points:
            [[140, -255], [160, -255], [190, -245], [210, -215], [215, -170], [215, -115], [215, -60], [215, -10], [205, 40], [180, 70],
             [150, 79], [110, 80], [40, 80], [-40, 80], [-110, 78], [-180, 65], [-235, 46], [-277, 23], [-315, -15], [-333, -65],
             [-335, -120], [-335, -170], [-330, -230], [-302, -288], [-255, -318], [-215, -325], [-170, -325], [-130, -325]]}
  park_road: {components: [Road: {points: [[-40, -185], [-40, 80]], width: 9, speed_limit: 60 km/h}]}
  headland_road:
    components:
      - Road:
          {smooth: true, kerb_width: 0, width: 6.5, lanes: 1, speed_limit: 50 km/h, points:
            [[239, -435], [232, -425], [215, -400], [202, -365], [186, -335], [163, -325], [140, -325]]}
  mountain_road:
    components:
      - Road:
          {smooth: true, kerb_width: 0, width: 9, speed_limit: 50 km/h, points:
            [[150, 79], [151, 98], [141, 119], [116, 130], [65, 132], [10, 134], [-4, 140], [-9, 153], [-4, 166], [10, 172],
             [62, 174], [115, 176], [129, 182], [134, 195], [129, 208], [115, 214], [68, 216], [20, 218], [6, 224], [1, 237],
             [6, 250], [20, 256], [58, 258], [95, 260], [111, 267], [117, 282], [110, 298], [92, 306], [50, 317], [10, 324],
             [-20, 325], [-60, 323], [-100, 315], [-120, 312], [-135, 312]]}
  bridge: {components: [Road: {points: [[-135, 312, 60], [-225, 312, 60]], width: 9, walls: 0.9, speed_limit: 50 km/h}, Piers: {spacing: 0}]}
  gorge_road:
    components:
      - Road:
          {smooth: true, kerb_width: 0, width: 9, speed_limit: 50 km/h, points:
            [[-225, 312], [-240, 312], [-275, 311], [-315, 296], [-339, 262], [-332, 222], [-298, 198], [-255, 190], [-224, 174],
             [-216, 143], [-238, 119], [-275, 109], [-298, 86], [-298, 58], [-287, 40], [-277, 23]]}

  # The circuit, anticlockwise.
  track:
    components:
      - Road:
          {circuit: true, closed: true, smooth: true, width: 12, points:
            [[310, -40], [310, -100], [310, -155], [322, -197], [358, -214], [400, -205], [427, -172], [424, -131], [403, -96],
             [407, -60], [440, -44], [480, -52], [515, -39], [531, 0], [521, 50], [485, 84], [440, 97], [400, 119], [360, 136],
             [324, 124], [310, 85], [310, 25]]}
  start_gantry: {position: [310, -40, 8], rotation: [0, 0, -90 deg], components: [Decor: {shape: gantry, size: [1.8, 21, 8]}]}

  harbour_works:
    children:
      quay: {position: [10, -342, -1.74], components: [Collider: {box: [240, 18, 8.54], surface: *flags}]}
      mole: {position: [-118, -391, -1.74], components: [Collider: {box: [12, 116, 8.54], surface: *flags}]}
      mole_arm: {position: [-33, -459, -1.75], rotation: [0, 0, -7 deg], components: [Collider: {box: [180, 10, 8.54], surface: *flags}]}
      mole_head: {position: [60, -470, -1.74], components: [Collider: {cylinder: [12, 8.54], surface: *flags}]}
      slipway:
        position: [105, -351, 0]
        components: [Collider: {hull: [[-5, 0, 2.53], [5, 0, 2.53], [-5, 0, -6], [5, 0, -6], [-5, -50, -6], [5, -50, -6]], surface: *concrete}]
      west_pier: {extends: pier, position: [-40, -351, 0], rotation: &seaward [0, 0, -90 deg]}
      east_pier: {extends: pier, position: [42, -351, 0], rotation: *seaward}
  beacon: {position: [60, -470, 25.4], components: [Lamp: {radius: 1.3, reach: 60, strength: 5, color: "#fff1c4", after_dark: true}]}
  floodlights:
    children:
      church: {position: [5, -230, 17], components: &flood [Lamp: {radius: 0, reach: 32, strength: 4, color: "#ffdca8", after_dark: true}]}
      yard: {position: [-105, -62, 22], components: *flood}
      apron: {position: [-412, -165, 18], components: *flood}
      loop: {position: [85, -105, 19], components: *flood}
      bowl: {position: [160, -15, 20], components: *flood}
      jump: {position: [92, -25, 22], components: *flood}

  stunts:
    position: [0, 0, 10]
    children:
      jump: {position: [70, -25, 0], components: [Collider: {hull: [[0, -4, 0], [0, 4, 0], [14, -4, 0], [14, 4, 0], [14, -4, 3], [14, 4, 3]], color: &orange "#f08a24"}]}
      landing: {position: [102, -25, 0], components: [Collider: {hull: [[0, -6, 0], [0, 6, 0], [0, -6, 2.8], [0, 6, 2.8], [30, -6, 0], [30, 6, 0]], color: &teal "#22a7a0"}]}
      table_top: {position: [80, 8, 0], components: [Collider: {hull: [[-20, -5, 0], [-20, 5, 0], [20, -5, 0], [20, 5, 0], [-8, -5, 2.2], [-8, 5, 2.2], [8, -5, 2.2], [8, 5, 2.2]], color: "#f2c230"}]}
      kicker: {extends: kicker, position: [45, -78, 0]}
      return_kicker: {extends: kicker, position: [120, -78, 0], rotation: [0, 0, 180 deg]}
      bowl: {extends: banked_turn, position: [142, -15, 0], scale: 0.8, components: [Collider: {color: "#d9534a"}]}
  loop_road:
    position: [0, -110, 10]
    components:
      - Road:
          {width: 8, walls: 0.6, surface: {extends: asphalt, color: *orange}, points:
            [[-5, 0, 0], [60, 0, 0], [85, 0, 0], [89.5, 0.3, 1.21], [92.79, 0.9, 4.5], [94, 1.8, 9], [92.79, 2.8, 13.5], [89.5, 3.9, 16.79],
             [85, 5, 18], [80.5, 6.1, 16.79], [77.21, 7.2, 13.5], [76, 8.2, 9], [77.21, 9.1, 4.5], [80.5, 9.7, 1.21], [85, 10, 0], [110, 10, 0]]}
      - Collider: {color: "#f2c230"}
  rough_ground:
    position: [-222, -65, 9.8]
    components: [Heightfield: {heights: island_rough.png, max_height: 3.5, cell_size: 1.5, surface: *earth}]

  signs:
    children:
      headland: {position: [222, -398], rotation: [0, 0, -65 deg], components: [Sign: {text: "Harbour town", letters: 0.5, arrow: ahead}]}
      quay_east: {position: [150, -318.5], components: [Sign: {text: "Harbour\nBeach", letters: 0.5, arrow: ahead}]}
      town_east: {position: [128, -262], rotation: [0, 0, 180 deg], components: [Sign: {text: "Circuit\nMountain", letters: 0.5, arrow: ahead}]}
      town_west: {position: [-118, -318.3], components: [Sign: {text: "Beach\nAirstrip", letters: 0.5, arrow: ahead}]}
      town_north: {position: [-33.3, -198], rotation: [0, 0, -90 deg], components: [Sign: {text: "Stunt park\nBuilding site\nMountain", letters: 0.5, arrow: ahead}]}
      park_right: {position: [-32, -80], rotation: [0, 0, -90 deg], components: [Sign: {text: "Stunt park", letters: 0.5, arrow: right}]}
      park_left: {position: [-48, -76], rotation: [0, 0, -90 deg], components: [Sign: {text: "Building site", letters: 0.5, arrow: left}]}
      park_top: {position: [-31, 66], rotation: [0, 0, -90 deg], components: [Sign: {text: "Mountain\nCircuit", letters: 0.5, arrow: right}]}
      park_top_left: {position: [-49, 66], rotation: [0, 0, -90 deg], components: [Sign: {text: "Airstrip", letters: 0.5, arrow: left}]}
      park_south: {position: [-48, -160], rotation: [0, 0, 90 deg], components: [Sign: {text: "Harbour town", letters: 0.5, arrow: ahead}]}
      circuit_right: {position: [223.5, -80], rotation: [0, 0, -90 deg], components: [Sign: {text: "Circuit", letters: 0.5, arrow: right}]}
      stunts_left: {position: [206.5, -80], rotation: [0, 0, -90 deg], components: [Sign: {text: "Stunt park", letters: 0.5, arrow: left}]}
      circuit_left: {position: [223.5, -42], rotation: [0, 0, 90 deg], components: [Sign: {text: "Circuit", letters: 0.5, arrow: left}]}
      mountain_right: {position: [170, 84], rotation: [0, 0, -20 deg], components: [Sign: {text: "Mountain road\nSummit", letters: 0.5, arrow: right}]}
      mountain_left: {position: [134, 88.5], rotation: [0, 0, 180 deg], components: [Sign: {text: "Mountain road\nSummit", letters: 0.5, arrow: left}]}
      airstrip_right: {position: [-343.5, -152], rotation: [0, 0, 90 deg], components: [Sign: {text: "Airstrip", letters: 0.5, arrow: right}]}
      airstrip_left: {position: [-343, -188], rotation: [0, 0, -90 deg], components: [Sign: {text: "Airstrip", letters: 0.5, arrow: left}]}
      beach_left: {position: [-202, -333], components: [Sign: {text: "Beach", letters: 0.5, arrow: left}]}
      beach_right: {position: [-230, -332], rotation: [0, 0, 175 deg], components: [Sign: {text: "Beach", letters: 0.5, arrow: right}]}
      gorge_foot: {position: [-272, 34], rotation: [0, 0, 125 deg], components: [Sign: {text: "Harbour town\nAirstrip", letters: 0.5, arrow: right}]}
      summit: {position: [14, 331.5], rotation: [0, 0, -5 deg], components: [Sign: {text: "Summit, 70 m\nGorge bridge", letters: 0.5, arrow: ahead}]}
  name_boards:
    children:
      stunt_park: {position: [-17.6, -60, 15.2], rotation: &west [0, 0, 180 deg], components: [Sign: {text: STUNT PARK, letters: 1.1, background: "#d8402f", posts: 0}]}
      circuit: {position: [273.6, -34, 13.6], rotation: *west, components: [Sign: {text: ISLAND CIRCUIT, letters: 1.2, background: "#d8402f", posts: 0}]}
      airstrip: {position: [-405, -200.7, 13.2], rotation: &north [0, 0, 90 deg], components: [Sign: {text: AERO CLUB, letters: 1.1, posts: 0}]}
      building_site: {position: [-62.5, -46], components: [Sign: {text: "Building site\nHard hats on", letters: 0.6, color: black, background: "#f2c230", posts: 1.5}]}

  start: {position: [232, -425], rotation: [0, 0, 125 deg], components: [SpawnPoint]}
  town: {position: [5, -257], components: [SpawnPoint]}
  harbour: {position: [0, -338], components: [SpawnPoint]}
  mooring: {position: [30, -385, 0], rotation: *seaward, components: [SpawnPoint]} # What has no wheels starts here.
  beach: {position: [-250, -360], rotation: *west, components: [SpawnPoint]}
  stunt_park: {position: [0, -60], components: [SpawnPoint]}
  loop: {position: [0, -110], components: [SpawnPoint]}
  building_site: {position: [-85, -60], rotation: *west, components: [SpawnPoint]}
  circuit: {position: [262, -60], components: [SpawnPoint]}
  airstrip: {position: [-395, -170], rotation: *west, components: [SpawnPoint]}
  runway: {position: [-470, -240], rotation: *north, components: [SpawnPoint]}
  helipad: {position: [-405, -100], rotation: *north, components: [SpawnPoint]}
  mountain: {position: [153, 97], rotation: *north, components: [SpawnPoint]}
  summit: {position: [-20, 327], rotation: *west, components: [SpawnPoint]}
