"""Checks that run with a program, and stop it where an op would be undefined."""
