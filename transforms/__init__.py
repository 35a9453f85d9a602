"""Transformations as functions, which passes, --optimize and transform scripts all call."""
