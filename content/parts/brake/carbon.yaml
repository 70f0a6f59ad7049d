# For slicks and downforce.
torque: 4200
