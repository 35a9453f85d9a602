"""Rewrites of vector ops into simpler vector ops, and the passes that apply some on their own."""
