name: Getaway
text: A thief is making off along the coast road. Ram the car until it stops.
order: 16
sign: [120, -341, 0]
sky: night
medals: [16, 30, 60]
goals:
  - wreck:
      targets: [thief]
      flees: {speed: 19, daring: 0.6}
      say: Ram the thief
children:
  player:
    extends: sedan
    position: [215, -190]
    rotation: &north [0, 0, 90 deg]
    components: [Bodywork: {color: "#eef0f4"}]
    children:
      red: {position: [-0.2, 0.25, 0.66], components: [Lamp: {color: "#ff3020", radius: 0.12, reach: 9}]}
      blue: {position: [-0.2, -0.25, 0.66], components: [Lamp: {color: "#3060ff", radius: 0.12, reach: 9}]}
  thief:
    extends: hatchback
    position: [215, -150]
    rotation: *north
    components: [Health: {harmless_speed: 0.7, crash_damage: 16}, Bodywork: {color: "#f2c230"}]
