"""Questions about how a vector was made."""

from __future__ import annotations

from pyopt.dialects import arith
from pyopt.dialects.vector.ops import (
    Broadcast,
    ConstantMask,
    CreateMask,
    Extract,
    Insert,
    ShapeCast,
    Transpose,
    VectorScale,
)
from pyopt.dialects.vector.shapes import UNIT_DIM, dims_of
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import Value, VectorType


def uniform_mask(mask: Value) -> bool | None:
    """True if every lane is known to be set, False if none is, and otherwise None."""
    if mask.const is not None:
        return bool(mask.const)
    match mask.producer:
        case ConstantMask(sizes) as op if op.is_all_set or not any(sizes):
            return op.is_all_set
        case CreateMask(bounds):
            if any(bound is not None and bound <= 0 for bound in map(constant_int, bounds)):
                return False
    return None


def vscale_multiple(value: Value) -> int | None:
    """`n` if `value` is `n * vscale`."""
    match value.producer:
        case VectorScale():
            return 1
        case arith.MulI(lhs, rhs) if isinstance(lhs.producer, VectorScale):
            return constant_int(rhs)
        case arith.MulI(lhs, rhs) if isinstance(rhs.producer, VectorScale):
            return constant_int(lhs)
    return None


def splat_scalar(vector: Value) -> Value | None:
    """The scalar that `vector` is a broadcast of."""
    op = vector.producer
    if isinstance(op, Broadcast) and not isinstance(op.source.type, VectorType):
        return op.source
    return None


def broadcast_source(vector: Value) -> Value | None:
    """What `vector` is a broadcast of; a shape cast that adds leading unit dimensions is one."""
    match vector.producer:
        case Broadcast(source):
            return source
        case ShapeCast(source):
            added = vector.type.rank - source.type.rank
            if added >= 0 and dims_of(vector.type)[added:] == dims_of(source.type):
                return source
    return None


def preserves_order(op: Transpose) -> bool:
    """Whether only unit dimensions move, so that the row-major order of elements stays."""
    dims = dims_of(op.vector.type)
    moved = [axis for axis in op.permutation if dims[axis] != UNIT_DIM]
    return moved == sorted(moved)


def is_exact(op: Extract | Insert) -> bool:
    """Whether the part has just the shape left by the position. The verifiers allow others."""
    whole, part = (
        (op.source, op.result) if isinstance(op, Extract) else (op.dest, op.value_to_store)
    )
    return dims_of(part.type) == dims_of(whole.type)[len(op.static_position) :]
