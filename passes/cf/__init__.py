"""Passes on unstructured control flow."""
