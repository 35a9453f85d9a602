"""Calling compiled functions: from Python, with `pyopt.jit`, and from C, through a header."""
