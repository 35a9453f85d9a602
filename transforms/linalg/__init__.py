"""Transformations of structured ops."""
