"""What each command takes. These modules are light, so that `--help` is quick."""
