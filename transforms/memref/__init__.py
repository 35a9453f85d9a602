"""Transformations of buffers and their views."""
