"""Wheels, tires, suspension, steering and brakes. Tire force is computed in `tire_law.py`."""
