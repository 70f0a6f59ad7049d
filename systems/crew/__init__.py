"""Pawns, and the seats that they take."""
