"""Passes on the ml_program dialect."""
