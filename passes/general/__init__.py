"""Passes that work on any dialect, through traits and interfaces."""
