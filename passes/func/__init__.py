"""Passes on the func dialect."""
