"""Transformations of affine loops. Those that reorder iterations check the dependences first."""
