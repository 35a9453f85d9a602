"""Stores operands tile by tile, and turns the ops that do so into simpler ones."""
