"""The one to four people who play in a window.

Each has a `slot`, with their session, bindings, devices and camera. The `roster` shares out the
keys and the devices, and `split_screen` the window. `local_player` is what a game sees of them.
"""
