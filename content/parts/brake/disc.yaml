# For the front of a road car.
torque: 2200
