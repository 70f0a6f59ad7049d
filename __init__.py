"""jounce: an entity-component-system vehicle game framework."""
