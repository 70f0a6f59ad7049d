"""Lane networks: their records, how they are built from centre lines, and searches in them."""
