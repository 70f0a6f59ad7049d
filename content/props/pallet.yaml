# A wooden pallet, 1.2 m by 1 m. Forks go in along X, between its runners. Its origin is its deck's middle.
name: Pallet
components:
  - Body: {mass: 25}
  - Collider: {box: [1.2, 1, 0.03], friction: 0.7}
  - Visual: {box: [1.2, 0.14, 0.03], color: &deal "#c9a36a"}
children:
  runner: {position: [0, 0.455, -0.09], mirror: true, components: &runner [Collider: {box: [1.2, 0.09, 0.15], friction: 0.7, color: "#a8834f"}]}
  middle_runner: {position: [0, 0, -0.09], components: *runner}
  board: {position: [0, 0.215, 0], components: &board [Visual: {box: [1.2, 0.17, 0.03], color: *deal, symmetric: true}]}
  edge_board: {position: [0, 0.415, 0], components: *board}
