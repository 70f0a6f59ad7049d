"""What the `jounce` command runs: one module for each command, and what they share."""
