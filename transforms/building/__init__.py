"""Builds loops, index arithmetic and runs of elementwise and vector ops."""
