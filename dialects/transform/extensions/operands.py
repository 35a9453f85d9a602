"""Patterns that give structured ops fewer or smaller operands."""

from __future__ import annotations

from pyopt.dialects.transform.base import Patterns


class EraseInputs(Patterns, name="transform.apply_patterns.linalg.erase_unnecessary_inputs"):
    """Makes a generic op read each value through one operand."""


class FoldAddIntoDest(Patterns, name="transform.apply_patterns.linalg.fold_add_into_dest"):
    """Starts a contraction from what is added to its result, instead of from zero."""


class UnitDimsByReshapes(
    Patterns, name="transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes"
):
    """Removes loops and dimensions of size 1, with reshapes around the op."""


class UnitDimsBySlices(
    Patterns, name="transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices"
):
    """Removes loops and dimensions of size 1, with slices around the op."""
