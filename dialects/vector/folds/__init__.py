"""The folds of the vector dialect."""

from pyopt.dialects.vector.folds import elements, extraction, masks, memory, rearranging, slices
from pyopt.ir import declare_dialect

__all__ = ["elements", "extraction", "masks", "memory", "rearranging", "slices"]

declare_dialect("vector").constants_from = "arith"
