"""Runs the independent iterations of affine loops in the lanes of vectors."""
