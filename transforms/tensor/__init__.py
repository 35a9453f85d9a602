"""Transformations of tensors and their slices."""
