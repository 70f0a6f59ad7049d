# For a truck.
torque: 8000
