"""Transformations of functions and calls."""
