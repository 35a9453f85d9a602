"""Passes that rewrite vector ops into simpler ones."""
