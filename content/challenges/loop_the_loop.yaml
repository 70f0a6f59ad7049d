name: Loop the loop
text: Round the loop, back across the park, and over the big jump. Do not lift.
order: 14
sign: [8, -96, 180]
medals: [27, 33, 50]
goals:
  - course: {along: rings, say: Flat out through the loop}
  - course: {through: [[135, -75], [75, -50], [15, -40]], radius: 9, say: Come round for the jump}
  - course: {through: [[93, -25, 15]], shape: ring, radius: 4.5, say: Jump through the ring}
children:
  player: {extends: supercar, position: [0, -110]}
  rings:
    position: [0, 0, 0]
    components: [Course]
    children:
      top: {position: [85, -105, 27], rotation: [0, 0, 180 deg], components: &ring [Checkpoint: {shape: ring, radius: 5}]}
      way_out: {position: [104, -100, 11], rotation: [0, 0, 0], components: *ring}
