# For the rear of a road car, which must not lock first.
torque: 650
