"""Input: how keys and gamepads become a vehicle's controls.

A key goes through these modules in order:

1. `bindings` and `keymap` turn it into an `Action`, or give it to a game's own handler.
2. `buffer` holds the action, and the values of the `axes`, until the next step.
3. `keys_to_controls` writes them to the player's `Controls`, before each step of a `Session`.

`devices` keeps the list of each `gamepad` and `joystick`, whose buttons count as keys.
"""
