"""Small pieces of vector code that several lowerings build."""

from __future__ import annotations

from itertools import product

from pyopt.dialects import arith, ub, vector
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import Callable, Iterable, Sequence, TypeVar
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import ELEMENTWISE, Operation, Type, Value, VectorType
from pyopt.rewrite import Builder, Replacement, Rewriter
from pyopt.transforms.vector.limits import piece_positions

MaskableT = TypeVar("MaskableT", bound=vector.Maskable)


def poison(b: Builder, type: Type) -> Value:
    return b.emit(ub.Poison(type=type))


def zeros(b: Builder, type: Type) -> Value:
    return arith.constant(b, 0, type)


def extract(b: Builder, source: Value, *position: Mixed) -> Value:
    return b.emit(vector.Extract.at(source, position))


def insert(b: Builder, value: Value, dest: Value, *position: Mixed) -> Value:
    return b.emit(vector.Insert.at(value, dest, position))


def broadcast(b: Builder, source: Value, type: Type) -> Value:
    return b.emit(vector.Broadcast(source, type=type))


def reshape(b: Builder, source: Value, dims: Iterable[vector.Dim]) -> Value:
    return b.emit(vector.ShapeCast(source, type=vector.vector_of(dims, source.type.element_type)))


def flatten(b: Builder, source: Value) -> Value:
    """A vector of fixed size as one row."""
    return reshape(b, source, [(source.type.num_elements, False)])


def transpose(b: Builder, source: Value, permutation: Sequence[int] = (1, 0)) -> Value:
    return b.emit(vector.Transpose(source, permutation))


def row_type(type: Type, depth: int = 1) -> Type:
    """The vector that is left without the first `depth` dimensions."""
    return vector.vector_of(vector.dims_of(type)[depth:], type.element_type)


def positions(shape: Iterable[int]) -> list[tuple[int, ...]]:
    """Every position within `shape`, in row-major order."""
    return list(product(*map(range, shape)))


def has_countable_rows(type: Type) -> bool:
    """Whether the first dimension of a vector is fixed, so that it can be unrolled."""
    return not vector.dims_of(type)[0][1]


def is_lanewise(op: Operation) -> bool:
    """Whether `op` makes one vector, each lane from the same lane of its operands."""
    return op.has_trait(ELEMENTWISE) and len(op.results) == 1 and isinstance(op.type, VectorType)


def fill_rows(b: Builder, result: Value, row: Callable[[int], Value]) -> Value:
    """`result` with `row(i)` at each position `i` of its first dimension."""
    for number in range(result.type.shape[0]):
        result = insert(b, row(number), result, number)
    return result


def by_elements(
    b: Builder, op: Operation, operands: Sequence[Value], scalar: Callable[[list[Value]], Operation]
) -> Value:
    """A vector like the result of `op`, of what `scalar` makes of each lane of `operands`."""
    result = zeros(b, op.type)
    for position in piece_positions(op.type.shape, op.location):
        elements = [extract(b, operand, *position) for operand in operands]
        result = insert(b, b.emit(scalar(elements)), result, *position)
    return result


def length_of(b: Builder, dim: vector.Dim) -> Value:
    """How many elements a dimension has on the machine that runs the code."""
    size, is_scalable = dim
    length = arith.index(b, size)
    return b.emit(arith.MulI(length, b.emit(vector.VectorScale()))) if is_scalable else length


def base_size(b: Builder, op: vector.Transfer, axis: int) -> Value:
    """The size of a dimension of the memref or tensor of a transfer."""
    return arith.value_of(b, size_of(b, op.base, axis))


def through_mask(
    lower: Callable[[MaskableT, Rewriter, Value | None], Value | Operation | None],
) -> Callable[[MaskableT, Rewriter], Replacement]:
    """Makes a pattern of `lower(op, rw, mask)`, which replaces any `vector.mask` around `op`."""

    def pattern(op: MaskableT, rw: Rewriter) -> Replacement:
        masking = op.masking_op
        if masking is None:
            return lower(op, rw, None)
        rw.before(masking)
        lowered = lower(op, rw, masking.mask)
        if lowered is None:
            return None
        rw.replace(masking, lowered)
        return op

    return pattern
