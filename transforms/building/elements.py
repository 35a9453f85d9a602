"""Builds tensors element by element, as front ends lower their ops."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, AffineMap, Float, TensorType, Type, Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.tensors import Indexed
from pyopt.transforms.building.terms import Term


def whole(array: Value) -> Indexed:
    """`array`, with a loop for each of its dimensions."""
    return array, AffineMap.identity(array.type.rank)


def number(b: Builder, value: float | Float, type: Type) -> Term:
    return Term(b, arith.constant(b, value, type))


def position(b: Builder, loop: int) -> Term:
    """In the body of a generic op, how far one of its loops has come."""
    return Term(b, b.emit(linalg.Index(loop)))


def element_at(array: Value, *indices: Term) -> Term:
    return indices[0].emit(tensor.Extract(array, [index.value for index in indices]))


def clamp(x: Term, low: Term, high: Term, *, is_unsigned: bool = False) -> Term:
    """A NaN stays one."""
    if x.is_float:
        return x.apply(arith.MinimumF, high).apply(arith.MaximumF, low)
    at_least = low.apply(arith.MaxUI if is_unsigned else arith.MaxSI, x)
    return high.apply(arith.MinUI if is_unsigned else arith.MinSI, at_least)


def signed_range(type: Type) -> tuple[int, int]:
    return -1 << type.width - 1, (1 << type.width - 1) - 1


def query_size(b: Builder, array: Value, dim: int) -> Value:
    """A `tensor.dim`, even if the size is static."""
    return b.emit(tensor.Dim(array, arith.index(b, dim)))


def sizes_due(b: Builder, type: Type, sources: Sequence[tuple[Value, int]]) -> list[Value]:
    """For each `?` of `type`, the size of the tensor's dimension that `sources` has there."""
    return [query_size(b, *source) for size, source in zip(type.shape, sources) if size == DYNAMIC]


def blank(b: Builder, type: Type, dynamic_sizes: Sequence[Value]) -> Value:
    return b.emit(tensor.Empty(dynamic_sizes, type=TensorType(type.shape, type.element_type)))


def blank_like(b: Builder, type: Type, model: Value) -> Value:
    """An empty tensor of `type` whose dynamic sizes are those of `model`."""
    return blank(b, type, sizes_due(b, type, [(model, dim) for dim in range(type.rank)]))


def fill(b: Builder, init: Value, value: float | Float) -> Value:
    return b.emit(linalg.Fill([arith.constant(b, value, init.type.element_type)], [init]))
