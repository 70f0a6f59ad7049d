"""The rules of a game: timers, and races with their standings and ghosts."""
