"""The stock systems."""
