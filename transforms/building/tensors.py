"""Builds linalg ops on tensors from their maps."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.hints import Callable, Sequence, TypeAlias
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.slices import static_numbers
from pyopt.ir import AffineMap, TensorType, Type, Value
from pyopt.rewrite import Builder
from pyopt.transforms.building.terms import Term

Indexed: TypeAlias = "tuple[Value, AffineMap]"
"""A tensor, and the element of it that each iteration takes."""


def empty(b: Builder, sizes: Sequence[Mixed], element: Type) -> Value:
    return b.emit(tensor.Empty.of(sizes, element))


def full(b: Builder, sizes: Sequence[Mixed], value: Value) -> Value:
    return b.emit(linalg.Fill([value], [empty(b, sizes, value.type)]))


def zeros(b: Builder, sizes: Sequence[Mixed], element: Type) -> Value:
    return full(b, sizes, arith.constant(b, 0, element))


def update(
    b: Builder, inputs: Sequence[Indexed], init: Indexed, body: Callable[..., Term]
) -> Value:
    """A generic op. `body` takes an element of each input, and then one of the init."""
    values, maps = zip(*inputs, init)
    op = b.insert(linalg.Generic(values[:-1], values[-1:], maps, linalg.iterators_of(maps[-1])))
    with b.at_end(op.body):
        b.insert(linalg.Yield([body(*[Term(b, x) for x in op.body.arguments]).value]))
    return op.result


def mapped(
    b: Builder,
    inputs: Sequence[Indexed],
    sizes: Sequence[Mixed],
    body: Callable[..., Term],
    element: Type | None = None,
) -> Value:
    """A new tensor, by default of the first input's elements, that `body` makes of the inputs."""
    init = empty(b, sizes, element or inputs[0][0].type.element_type)
    return update(b, inputs, (init, AffineMap.identity(len(sizes))), lambda *x: body(*x[:-1]))


def gathered(b: Builder, source: Indexed, sizes: Sequence[Mixed]) -> Value:
    """A transpose, a broadcast or any other copy."""
    return mapped(b, [source], sizes, lambda element: element)


def contracted(b: Builder, lhs: Indexed, rhs: Indexed, sizes: Sequence[Mixed]) -> Value:
    """Sums of products. The first loops are those of the result, which has these `sizes`."""
    result = AffineMap.projection(lhs[1].num_dims, range(len(sizes)))
    init = zeros(b, sizes, lhs[0].type.element_type), result
    return update(b, [lhs, rhs], init, lambda x, y, total: total + x * y)


def split(b: Builder, source: Value, dim: int, inner: int) -> Value:
    """`source` with two dimensions for one of static size, which is first padded with zeros."""
    rank, size = source.type.rank, source.type.shape[dim]
    if size % inner:
        high = [-size % inner * (other == dim) for other in range(rank)]
        zero = arith.constant(b, 0, source.type.element_type)
        source = b.emit(tensor.Pad.of(source, [0] * rank, high, zero))
    sizes = tensor.mixed_sizes(b, source)
    sizes[dim : dim + 1] = [-(-size // inner), inner]
    groups = [[other + (other > dim)] for other in range(rank)]
    groups[dim].append(dim + 1)
    type = TensorType(static_numbers(sizes), source.type.element_type)
    return b.emit(tensor.ExpandShape.of(source, groups, sizes, type))
