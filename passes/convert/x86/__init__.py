"""Lowerings of the dialects for x86."""
