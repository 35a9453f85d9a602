"""Passes that rewrite arith ops."""
