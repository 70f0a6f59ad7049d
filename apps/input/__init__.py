"""From keys and gamepads to a vehicle's `Controls`."""
