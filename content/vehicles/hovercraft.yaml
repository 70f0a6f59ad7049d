# Four pads and a fan. It cares nothing for the surface, and takes its time over a bend.
name: Hovercraft
components:
  - Chassis: {mass: 520, size: [3.8, 2.3, 0.7], center_of_mass: [0, 0, -0.15], drag_area: 2}
  - Turning: {max_rate: 100 deg/s}
  - Stabilizer
  - Health: {respawn_time: 8}
  - Bodywork: {color: "#e0a526"}
children:
  front:
    position: [1.5, 0.9, -0.3]
    mirror: true
    components: &pad
      - Sensor: {direction: [0, 0, -0.85]}
      - Thruster: {power: 4200, drag: 0.07, side_drag: 1.3}
  rear: {position: [-1.5, 0.9, -0.3], mirror: true, components: *pad}
  fan:
    position: [-1.7, 0, -0.1] # in line with the centre of mass, or it would pitch
    components: [Thruster: {input: throttle, force: 2900}]
  driver:
    position: [0.3, 0, 0.4]
    components: [Seat]
