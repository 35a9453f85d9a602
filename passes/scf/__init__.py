"""Passes that restructure the loops of the scf dialect."""
