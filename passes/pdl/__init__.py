"""Passes that apply pdl patterns."""
