"""The game that `jounce play` runs: free roam and a race."""
