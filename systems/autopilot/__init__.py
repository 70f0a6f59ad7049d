"""The autopilot: where to go, how to get round things, and how to work the controls."""
