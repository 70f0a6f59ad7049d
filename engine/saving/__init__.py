"""Copies of a world: in memory, as snapshots, and as recordings."""
