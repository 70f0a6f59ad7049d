"""Network play: the server, the client, and the rules of their game."""
