# The benchmark bicycle of Meijaard et al. (2007), whose rider sits still with hands off.
# It has no losses. Set it rolling at 4.3 to 6 m/s, and it balances by itself.
name: Bicycle
components:
  - Chassis: # the frame and the rider; its origin is 0.4 m ahead of the rear hub, and 1 m up
      mass: 85
      size: [1.5, 0.4, 1.2]
      center_of_mass: [-0.1, 0, -0.1]
      inertia: [9.2603, 11, 2.8603] # with the rear wheel's 0.0603 about its diameters
      inertia_products: [0, -2.4, 0]
      drag_area: 0
  - Bodywork: {style: none, color: "#1f9e89"}
  - Visual: {box: [0.26, 0.13, 0.05], bevel: 0.02, offset: [-0.2, 0, -0.04], finish: trim} # the saddle
children:
  rear:
    position: [-0.4, 0, -0.7]
    components:
      - Wheel: {radius: 0.3, width: 0.03, mass: 2, inertia: 0.12}
      - Suspension: &rigid {travel_up: 0, travel_down: 0}
      - Tire: &stiff # it all but rolls without slip
          grip: 1
          cornering_stiffness: 1000
          slip_stiffness: 100
          stiffness: 200 N/mm
          side_tread_stiffness: 2000 N/mm
          rolling_resistance: 0
      - Brake: {torque: 70}
  fork:
    position: [0.407572, 0, -0.1] # on the steering axis, which meets the road 80 mm ahead of the tire
    components:
      - Body: # with its wheel
          mass: 7
          center_of_mass: [0.143856, 0, -0.35]
          inertia: [0.40942, 0.294686, 0.172266]
          inertia_products: [0, 0.07956, 0]
      - Hinge: {axis: [-0.309017, 0, 0.951057], limits: [-80 deg, 80 deg]} # 18° from upright
    children:
      front:
        position: [0.212428, 0, -0.55]
        components:
          - Wheel: {radius: 0.35, width: 0.03, mass: 3, inertia: 0.28}
          - Suspension: *rigid
          - Tire: *stiff
          - Brake: {torque: 110}
      bars:
        position: [-0.05, 0, 0.16]
        components: [Collider: {box: [0.03, 0.56, 0.03]}, Visual: {box: [0.03, 0.56, 0.03], bevel: 0.01, finish: trim}]
      stem: {position: [-0.05, 0, 0.16], components: [Visual: {rod: [0.1, 0, -0.31], radius: 0.014, finish: steel}]}
      blades: {position: [0.05, 0.02, -0.15], components: [Visual: {rod: [0.162, 0.025, -0.4], radius: 0.012, symmetric: true}]}
  driver:
    position: [-0.2, 0, 0.06]
    components: [Saddle: {grips: [0.56, 0.24, 0], pegs: [0.2, 0.13, -0.68]}]

  # Only for show.
  seat_tube: {position: [0, 0, -0.72], components: [Visual: {rod: [-0.19, 0, 0.67], radius: 0.016}]}
  top_tube: {position: [-0.15, 0, -0.19], components: [Visual: {rod: [0.56, 0, 0.08], radius: 0.016}]}
  down_tube: {position: [0, 0, -0.72], components: [Visual: {rod: [0.445, 0, 0.5], radius: 0.02}]}
  head_tube: {position: [0.405, 0, -0.09], components: [Visual: {rod: [0.05, 0, -0.155], radius: 0.022}]}
  seat_stays: {position: [-0.4, 0.05, -0.7], components: [Visual: {rod: [0.25, -0.035, 0.51], radius: 0.009, symmetric: true}]}
  chain_stays: {position: [-0.4, 0.05, -0.7], components: [Visual: {rod: [0.4, -0.025, -0.02], radius: 0.01, symmetric: true}]}
  chainring: {position: [0, -0.05, -0.72], components: [Visual: {rod: [0, -0.008, 0], radius: 0.095, finish: steel}]}
