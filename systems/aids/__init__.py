"""Driving aids."""
