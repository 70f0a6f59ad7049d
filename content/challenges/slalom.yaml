name: Slalom
text: Lean the motorcycle through the gates on the runway. Each cone costs two seconds.
order: 6
sign: [-445, -150, -90]
medals: [24, 29, 42]
penalty: 2
goals:
  - course:
      through: [[-466, -110], [-474, -68], [-466, -26], [-474, 16], [-466, 58], [-474, 100], [-466, 142], [-474, 184], [-470, 230]]
      radius: 3.5
      say: Weave through the gates
children:
  player: {extends: motorcycle, position: [-470, -150], rotation: [0, 0, 90 deg]}
  cones: # On the inside of each gate.
    children:
      cone_1: {extends: cone, position: [-469, -110]}
      cone_2: {extends: cone, position: [-471, -68]}
      cone_3: {extends: cone, position: [-469, -26]}
      cone_4: {extends: cone, position: [-471, 16]}
      cone_5: {extends: cone, position: [-469, 58]}
      cone_6: {extends: cone, position: [-471, 100]}
      cone_7: {extends: cone, position: [-469, 142]}
      cone_8: {extends: cone, position: [-471, 184]}
