"""Turns linalg and tensor ops into vector ops."""
