"""From the motor to the driven wheels."""
