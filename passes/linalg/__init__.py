"""Passes over the structured ops of the linalg dialect."""
