# The town as `jounce play` shows it: busier, and with vehicles parked on the square.
extends: town
children:
  small_cars: {components: [Traffic: {count: 14, vehicle: hatchback}]}
  electric: {extends: electric, position: [-14, 13], rotation: &nose_out [0, 0, -90 deg]}
  supercar: {extends: supercar, position: [-9, 13], rotation: *nose_out}
  truck: {extends: truck, position: [12, 14], rotation: *nose_out}
