"""Computes the elements of a tensor where they are used, and moves reshapes out of the way."""
