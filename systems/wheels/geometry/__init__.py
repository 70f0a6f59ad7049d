"""Suspension geometry: the path of a hub, and the forces that follow from it."""
