# What the tank's gun fires.
name: Shell
components:
  - Body: {mass: 20}
  - Collider: {sphere: 0.09, bounce: 0, color: "#d9a441"}
  - Grenade
