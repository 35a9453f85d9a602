"""Spells out the maps, iterators and body of a structured op."""

from __future__ import annotations

from pyopt.dialects import linalg


def as_generic(op: linalg.Structured) -> linalg.Generic:
    """A new op that takes the body of `op`."""
    return linalg.Generic(
        op.input_values, op.init_values, op.maps, op.iterators, region=op.regions[0]
    )
