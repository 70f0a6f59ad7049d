"""Electric motors and their battery."""
