"""What the demo shows in its window: the menus, and the overlays of each mode."""
