"""Tuning while driving: the panel, and reloading files as they are saved."""
