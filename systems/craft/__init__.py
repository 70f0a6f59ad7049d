"""What hovers and what flies."""
