"""Turns systems into cached machine code."""
