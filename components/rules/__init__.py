"""Timers, courses, racers and ghosts."""
