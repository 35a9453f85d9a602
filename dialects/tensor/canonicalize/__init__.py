"""The canonicalization patterns of the tensor dialect."""

from pyopt.dialects.tensor.canonicalize import elements, growth, reshapes, sizes, slices

__all__ = ["elements", "growth", "reshapes", "sizes", "slices"]
