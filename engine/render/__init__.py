"""Draws meshes with OpenGL."""
