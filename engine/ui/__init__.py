"""The 2D interface that is drawn over a scene: text, panels, bars, markers and menus.

It is immediate-mode. In each frame a widget adds shapes to a `Drawing`, and the `canvas` sends them
to OpenGL together. Sizes are in pixels, from the bottom left.
"""
