"""The reader of OpenStreetMap files."""
