"""Shorthands for code that builds vector ops."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.arith.reductions import vector_kind
from pyopt.dialects.vector.ops import Mask, Maskable
from pyopt.hints import TYPE_CHECKING
from pyopt.ir import Operation, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


def combine(
    b: Builder,
    kind: str,
    value: Value,
    acc: Value,
    fastmath: frozenset[str] = arith.NO_FLAGS,
    mask: Value | None = None,
) -> Value:
    """`value` and `acc` combined by the arith op for `kind`; `acc` alone where `mask` is off."""
    op = vector_kind(kind, value.type).combine(value, acc)
    if isinstance(op, arith.FloatBinary):
        op.fastmath = fastmath
    combined = b.fold(op)
    return combined if mask is None else b.emit(arith.Select(mask, combined, acc))


def masked(
    b: Builder, op: Maskable, mask: Value | None, passthru: Value | None = None
) -> Operation:
    """Inserts the new `op`, inside a `vector.mask` if there is a mask. Returns the outer op."""
    b.insert(op)
    return op if mask is None else b.insert(Mask.around(op, mask, passthru))
