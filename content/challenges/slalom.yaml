name: Slalom
text: Lean the motorcycle through the gates on the runway. Each cone costs two seconds.
order: 6
sign: [-445, -150, -90]
medals: [25, 30, 45]
penalty: 2
goals:
  - course:
      through: [[-466, -110], [-474, -75], [-466, -40], [-474, -5], [-466, 30], [-474, 65], [-465, 105], [-475, 145], [-470, 200]]
      radius: 3.5
      say: Weave through the gates
children:
  player: {extends: motorcycle, position: [-470, -150], rotation: [0, 0, 90 deg]}
  cones: # On the inside of each gate.
    children:
      cone_1: {extends: cone, position: [-469, -110]}
      cone_2: {extends: cone, position: [-471, -75]}
      cone_3: {extends: cone, position: [-469, -40]}
      cone_4: {extends: cone, position: [-471, -5]}
      cone_5: {extends: cone, position: [-469, 30]}
      cone_6: {extends: cone, position: [-471, 65]}
      cone_7: {extends: cone, position: [-468, 105]}
      cone_8: {extends: cone, position: [-472, 145]}
