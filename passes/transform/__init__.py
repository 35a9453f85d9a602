"""Runs the scripts of the transform dialect."""
