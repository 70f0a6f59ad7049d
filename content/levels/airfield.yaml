# A runway of 1,200 m on an open plain. Nothing solid stands ahead of it.
name: Airfield
children:
  ground: {components: [Plane: {surface: grass}]}
  start: {position: [0, 0], components: [SpawnPoint]}
  taxiway: {components: [Road: {points: [[-10, 0], [-10, 70], [160, 70], [160, 0]], width: 14, follow: false}]}
  strip: {components: [Road: {points: [[-40, 0], [1160, 0]], width: 30}]}
  hangar:
    position: [70, 95, 0]
    components:
      - Collider:
          hull: [[-15, -10, 0], [15, -10, 0], [-15, 10, 0], [15, 10, 0], [-15, -10, 6], [15, -10, 6], [-15, 10, 6], [15, 10, 6], [0, -10, 9], [0, 10, 9]]
          color: "#9aa3ab"
  tower: {position: [125, 92, 7], components: [Collider: {box: [5, 5, 14], color: "#e8e6df"}]}

  # Only for show.
  pines: {position: [500, 520, 0], mirror: true, components: [Decor: {shape: pine, size: [7, 7, 15], count: 250, radius: 420}]}
