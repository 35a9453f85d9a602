"""Transformations of the loops of the scf dialect."""
