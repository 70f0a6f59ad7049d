"""Help with writing files: templates, the schema, the resolved form and advice."""
