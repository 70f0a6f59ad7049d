"""The calls that set up a race, and put its state into words."""
