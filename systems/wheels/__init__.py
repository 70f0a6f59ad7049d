"""Wheels, tires, suspension, steering and brakes."""
