"""Passes that rewrite memref ops into simpler ones."""
