"""The parts of tools/make_island.py. A point is a complex number: x + y·j."""
