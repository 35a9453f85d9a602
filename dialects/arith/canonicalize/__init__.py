"""The canonicalization patterns of the arith dialect."""

from pyopt.dialects.arith.canonicalize import arithmetic, casts, logic  # noqa: F401
