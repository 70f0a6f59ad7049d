"""Built-in scenery in bulk, and the colours of terrain."""
