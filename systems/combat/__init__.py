"""Launchers, blasts and damage."""
