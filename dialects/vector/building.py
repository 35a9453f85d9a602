"""Shorthands for code that builds vector ops."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.vector.ops import Mask, Maskable
from pyopt.hints import TYPE_CHECKING, Callable
from pyopt.ir import FloatType, Operation, Value

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

_ON_INTEGERS: dict[str, Callable[[Value, Value], Operation]] = {
    "add": arith.AddI,
    "mul": arith.MulI,
    "minui": arith.MinUI,
    "minsi": arith.MinSI,
    "maxui": arith.MaxUI,
    "maxsi": arith.MaxSI,
    "and": arith.AndI,
    "or": arith.OrI,
    "xor": arith.XOrI,
}
_ON_FLOATS: dict[str, Callable[..., Operation]] = {
    "add": arith.AddF,
    "mul": arith.MulF,
    "minnumf": arith.MinNumF,
    "maxnumf": arith.MaxNumF,
    "minimumf": arith.MinimumF,
    "maximumf": arith.MaximumF,
}


def combine(
    b: Builder,
    kind: str,
    value: Value,
    acc: Value,
    fastmath: frozenset[str] = arith.NO_FLAGS,
    mask: Value | None = None,
) -> Value:
    """`value` and `acc` combined by the arith op for `kind`; `acc` alone where `mask` is off."""
    if isinstance(value.type.element_type, FloatType):
        combined = b.fold(_ON_FLOATS[kind](value, acc, fastmath=fastmath))
    else:
        combined = b.fold(_ON_INTEGERS[kind](value, acc))
    return combined if mask is None else b.emit(arith.Select(mask, combined, acc))


def masked(
    b: Builder, op: Maskable, mask: Value | None, passthru: Value | None = None
) -> Operation:
    """Inserts the new `op`, inside a `vector.mask` if there is a mask. Returns the outer op."""
    b.insert(op)
    return op if mask is None else b.insert(Mask.around(op, mask, passthru))
