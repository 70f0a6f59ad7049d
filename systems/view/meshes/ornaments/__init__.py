"""The meshes of `Decor` and `Scenery`, at their usual sizes in metres. Each faces +X."""
