"""A bot that plays the demo's challenges with nothing but keys, each either down or up."""
