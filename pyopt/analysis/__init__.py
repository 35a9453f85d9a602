"""Analyses that know no dialect."""
