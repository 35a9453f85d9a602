"""Transformations from tosa to tosa."""
