"""Rigid bodies, the ground, contacts and the solver."""
