name: Sideways
text: Thirty seconds on the apron. Swing from one drift into the next, and the points multiply.
order: 4
sign: [-385, -158, -90]
unit: points
medals: [270, 170, 60]
goals:
  - drift: {seconds: 30, say: "At 40 km/h, steer and pull the handbrake. Change sides to multiply"}
children:
  player: {extends: drift_coupe, position: [-425, -145]}
