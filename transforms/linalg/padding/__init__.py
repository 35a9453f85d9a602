"""Gives the operands of structured ops larger, and mostly static, sizes."""
