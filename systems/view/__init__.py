"""Systems that run once a frame, and only read the simulation."""
