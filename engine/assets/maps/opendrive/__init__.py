"""The reader of ASAM OpenDRIVE, versions 1.4 to 1.8."""
