"""Passes that turn tensors into buffers, and that place and free those buffers."""
