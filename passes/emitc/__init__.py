"""Passes on the emitc dialect."""
