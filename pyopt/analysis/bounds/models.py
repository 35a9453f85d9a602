"""What ops say of the integers and sizes that they define.

A model returns the expression that the quantity equals, or states what it can with `b.assume` and
`b.assume_any` and returns None. Arithmetic on `index` is taken not to overflow.
"""

from __future__ import annotations

from math import prod

from pyopt.hints import TYPE_CHECKING, Any, Callable, TypeAlias
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.reshapes import Collapse, Expansion
from pyopt.ir import AffineExpr, BaseTensorType, Operation, OpTable, Region, Value
from pyopt.ir.affine import as_expr

if TYPE_CHECKING:
    from pyopt.analysis.bounds.prover import Bounds

Exact: TypeAlias = "AffineExpr | None"
Claims: TypeAlias = "list[AffineExpr]"

value_bounds: OpTable[Callable[[Any, Value, Bounds], Exact]] = OpTable("bounds")
"""Describes an integer result of an op, or an argument of one of its regions."""

size_bounds: OpTable[Callable[[Any, Value, int, Bounds], Exact]] = OpTable("bounds")
"""Describes a dynamic size of a ranked result or argument."""

truth_bounds: OpTable[Callable[[Any, bool, Bounds], None]] = OpTable("bounds")
"""States what follows from the op's `i1` result being true, or false."""

region_bounds: OpTable[Callable[[Any, Region, Bounds], None]] = OpTable("bounds")
"""States what holds whenever a region of the op runs."""

safety_claims: OpTable[Callable[[Any, Bounds], Claims]] = OpTable("bounds")
"""What is enough for the op not to trap or go out of bounds, if its traits overlook that."""

entry_claims: OpTable[Callable[[Any, Bounds], Claims | None]] = OpTable("bounds")
"""What is enough for a loop to run at least once."""


def claim_static_shapes(op: Operation, b: Bounds) -> Claims:
    """For an op whose sizes must agree in some way that only its verifier knows."""
    tensors = [t for t in (*op.operand_types, *op.types) if isinstance(t, BaseTensorType)]
    return [] if all(type.has_static_shape for type in tensors) else [b[-1]]


@entry_claims.on(Loop)
def claim_iteration(op: Loop, b: Bounds) -> Claims | None:
    if op.bounds is None:
        return None
    signs = [b[lower] for lower, _, _ in op.bounds if op.has_unsigned_bounds]
    return signs + [b[upper] - b[lower] - 1 for lower, upper, _ in op.bounds]


@size_bounds.on(DestinationStyle)
def size_tied(op: DestinationStyle, value: Value, dim: int, b: Bounds) -> Exact:
    return None if value.producer is None else b.size(op.tied_init(value).value, dim)


@size_bounds.on(Expansion)
def size_expanded(op: Expansion, value: Value, dim: int, b: Bounds) -> Exact:
    return b[op.mixed_output_shape[dim]]


@size_bounds.on(Collapse)
def size_collapsed(op: Collapse, value: Value, dim: int, b: Bounds) -> Exact:
    return prod((b.size(op.reshaped, each) for each in op.groups[dim]), start=as_expr(1))
