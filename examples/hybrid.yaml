# A parallel hybrid: the hatchback's engine turns the front wheels through a CVT, and a motor turns
# each rear wheel. Lifting off charges the battery. Try it with `jounce test-drive examples/hybrid.yaml`.
name: Hybrid
extends: hatchback
components:
  - Chassis: {mass: 1180}
  - CVT
  - Gearbox: {ratios: [-2.6, 0, 2.6, 0.6], final_drive: 4.8, efficiency: 0.88}
  - Battery: {capacity: 1.5 kWh, max_power: 40 kW}
  - Bodywork: {color: "#3aa17e"}
children:
  rear: # mirrored, so there are two motors
    components:
      - ElectricMotor: {max_torque: 60 Nm, max_power: 20 kW, ratio: 7, vectoring: 0.5}
