"""The canonicalization patterns of the linalg dialect."""

from pyopt.dialects.linalg.canonicalize import fills, packing, rearrangements, structured

__all__ = ["fills", "packing", "rearrangements", "structured"]
