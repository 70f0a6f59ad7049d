"""Continuous tracks: the way of the belt, its motion, and its contacts with the ground."""
