"""Contractions that update one register, as one instruction on a broadcast factor."""

from __future__ import annotations

from pyopt.dialects import vector, x86vector
from pyopt.hints import Callable, Sequence
from pyopt.ir import BF16, F32, I8, I32, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import broadcast, flatten
from pyopt.transforms.vector.contractions import iterators_of

by_fma = PatternSet()
by_packed_dot = PatternSet()

# By the elements of the factors and of the sums: the op, and the lanes that its sums may have.
_DOTS: dict[tuple[Type, Type], tuple[Callable[..., Operation], tuple[int, ...]]] = {
    (BF16, F32): (x86vector.DotBF16, (4, 8, 16)),
    (I8, I32): (x86vector.DotInt8, (4, 8)),
}


def is_fixed_sum(op: vector.Contraction) -> bool:
    """Whether `op` adds, without a mask, to a vector, and the sizes of all vectors are fixed."""
    is_fixed = all(isinstance(t, VectorType) and not t.is_scalable for t in op.operand_types)
    return is_fixed and op.kind == "add" and not op.masking_op


def _long_sizes(shape: Sequence[int]) -> list[int]:
    return [size for size in shape if size != 1]


def _is_row_update(op: vector.Contraction, group: int) -> bool:
    """Whether one factor is a single `group` of elements, and the other has one for each sum."""
    if not is_fixed_sum(op) or len(_long_sizes(op.type.shape)) != 1:
        return False
    counts = sorted([op.lhs.type.num_elements, op.rhs.type.num_elements])
    return counts == [group, group * op.type.num_elements]


def is_packed_update(op: vector.Contraction, group: int) -> bool:
    """Whether `op` updates a row, and the last dimension of each factor holds its groups."""
    lhs_axes, rhs_axes, outputs = iterators_of(op)
    if min(len(lhs_axes), len(rhs_axes)) < 3 or lhs_axes[-1] != rhs_axes[-1]:
        return False
    is_packed = lhs_axes[-1] not in outputs and op.lhs.type.shape[-1] == group
    return is_packed and _is_row_update(op, group)


@by_fma.on(vector.Contraction)
def fuse_row_update(op: vector.Contraction, rw: Rewriter) -> Replacement:
    if any(type.element_type is not F32 for type in op.operand_types) or not _is_row_update(op, 1):
        return None
    acc, *factors = [flatten(rw, value) for value in (op.acc, op.lhs, op.rhs)]
    lhs, rhs = [f if f.type is acc.type else broadcast(rw, f, acc.type) for f in factors]
    return vector.ShapeCast(rw.emit(vector.FMA(lhs, rhs, acc)), type=op.type)


@by_packed_dot.on(vector.Contraction)
def dot_row_update(op: vector.Contraction, rw: Rewriter) -> Replacement:
    element = op.lhs.type.element_type
    if (element, op.type.element_type) not in _DOTS or op.rhs.type.element_type is not element:
        return None
    dot, lanes = _DOTS[element, op.type.element_type]
    group = I32.width // element.width
    if not is_packed_update(op, group) or op.type.num_elements not in lanes:
        return None
    is_lhs_single = op.lhs.type.num_elements == group
    acc, row = flatten(rw, op.acc), flatten(rw, op.rhs if is_lhs_single else op.lhs)
    single = _repeat_word(rw, flatten(rw, op.lhs if is_lhs_single else op.rhs), row)
    total = dot(acc, single, row) if is_lhs_single else dot(acc, row, single)
    return vector.ShapeCast(rw.emit(total), type=op.type)


def _repeat_word(b: Builder, group: Value, like: Value) -> Value:
    word = b.emit(vector.BitCast(group, type=VectorType((1,), I32)))
    words = broadcast(b, word, VectorType((like.type.shape[0] // group.type.shape[0],), I32))
    return b.emit(vector.BitCast(words, type=like.type))
