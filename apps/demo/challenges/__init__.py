"""Short challenges with medals: their files, the kinds of goal, and an attempt at one."""
