"""What acts on the vehicle as a whole."""
