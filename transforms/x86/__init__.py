"""Rewrites that choose particular instructions of x86."""
