"""What a level holds: water, air, moving platforms and triggers."""
