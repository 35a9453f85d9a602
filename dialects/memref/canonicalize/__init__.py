"""The canonicalization patterns of the memref dialect."""

from pyopt.dialects.memref.canonicalize import buffers, reshapes, views  # noqa: F401
