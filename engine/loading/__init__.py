"""Turns YAML into blueprints."""
