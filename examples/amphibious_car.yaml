# A sedan that has been sealed, with a screw on its engine and a rudder on its steering.
# Drive it down the slipway: jounce play examples/amphibious_car.yaml --level harbour
extends: sedan
name: Amphibious car
components:
  - Buoyancy: {sealed: 0.7, damping: 0.3} # The wheel arches and the boot still flood.
  - Bodywork: {color: "#3fa79a"}
children:
  screw:
    position: [-2.3, 0, -0.62]
    components: [Propeller: {diameter: 0.3}]
  rudder:
    position: [-2.55, 0, -0.55]
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 0.25, span: 0.5, aspect_ratio: 2, input: steer, flap: 25 deg}]
  wheels: # In the water, they act as fins, and keep it from sliding sideways.
    position: [0, 0.78, -0.6]
    mirror: true
    rotation: [90 deg, 0, 0]
    components: [Wing: {area: 0.6, span: 0.6, aspect_ratio: 1.5, visible: false}]
