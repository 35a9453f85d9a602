"""Measurements of the tools and of the code that they generate."""
