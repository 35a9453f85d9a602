"""Declarative assembly formats: one string gives an op both its parser and its printer."""
