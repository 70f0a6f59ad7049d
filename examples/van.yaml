# The hatchback's running gear under a mesh. Nodes named wheel… turn with the nearest wheel, and
# materials named headlight, brake_light and reverse_light glow.
name: Van
extends: hatchback
components:
  - Chassis: {mass: 1200, size: [4.4, 1.7, 1.65], center_of_mass: [0.2, 0, -0.6]}
  - Model: {file: van.glb, up: +y, forward: +z, paint: paint}
  - CollisionNode: {node: collision_body} # in place of the chassis box
  - Bodywork: {color: "#2a9d8f"}
children:
  front: {position: [1.3, 0.8, -0.83], components: [Wheel: {radius: 0.35}]}
  rear: {position: [-1.3, 0.8, -0.83], components: [Wheel: {radius: 0.35}]}
  cabin: {components: [CollisionNode: {node: collision_cabin}]}
  driver: {position: [1.1, 0.4, 0.2]}
