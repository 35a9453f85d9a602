"""The canonicalization patterns of the cf dialect."""

from pyopt.dialects.cf.canonicalize import branches, switches  # noqa: F401
