"""What the cockpit view shows of a vehicle's inside: a dashboard, live dials and a wheel.

Built-in bodies are solid, so the inside is a view model. It is designed at full size about the
eye, and drawn shrunk toward the eye. That looks the same, but nothing of the body can cut into it.
"""
