"""The canonicalization patterns of the tosa dialect."""

from pyopt.dialects.tosa.canonicalize import elementwise, layout, windows  # noqa: F401
