"""Readers of road maps."""
