# A street lamp, 7 m tall, whose arm reaches along +X. It comes on after dark, and its post is solid.
name: Street lamp
components:
  - Collider: {capsule: [0.12, 12]}  # Half of it is underground.
  - Visual: {cylinder: [0.11, 7.4, 0.06], offset: [0, 0, 3.2], color: &iron "#3c4248"}
children:
  arm: {position: [0, 0, 6.8], components: [Visual: {rod: [1.5, 0, 0.35], radius: 0.05, color: *iron}]}
  hood: {position: [1.8, 0, 7.15], components: [Visual: {box: [0.9, 0.42, 0.16], color: *iron}]}
  lamp:
    position: [1.85, 0, 7.03]
    rotation: [0, 90 deg, 0]
    components: [Lamp: {reach: 22, spread: 165 deg, strength: 3.5, color: "#ffd596", radius: 0.18, after_dark: true}]
