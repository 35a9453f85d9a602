"""Passes that make and change kernels."""
