"""Moves the iterations of an affine nest to where another nest uses the same data."""
