"""A Gymnasium environment."""
