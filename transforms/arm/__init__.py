"""Transformations for Arm's vector and matrix units."""
