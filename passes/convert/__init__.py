"""Passes that replace one dialect with others."""
