"""Passes that prepare for Arm's vector and matrix units."""
