"""Copies what affine code accesses into buffers in a faster memory, and back."""
