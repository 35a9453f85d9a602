"""The canonicalization patterns of the vector dialect."""

from pyopt.dialects.vector.canonicalize import (
    arithmetic,
    elements,
    masks,
    memory,
    rearranging,
    slices,
)

__all__ = ["arithmetic", "elements", "masks", "memory", "rearranging", "slices"]
