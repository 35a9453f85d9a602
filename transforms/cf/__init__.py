"""Transformations of unstructured control flow."""
