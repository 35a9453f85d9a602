"""Rewrites of vector ops into simpler vector ops."""
