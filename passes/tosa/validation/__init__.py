"""Checks tosa against its specification."""
