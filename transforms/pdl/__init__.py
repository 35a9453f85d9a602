"""Applies pdl patterns, by interpreting them as they are written."""
