"""Conversions to the spirv dialect."""
