"""Makes sounds from numbers, and plays them."""
