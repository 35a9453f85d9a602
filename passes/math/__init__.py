"""Passes that rewrite math ops."""
