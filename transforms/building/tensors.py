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


def compute_body(b: Builder, op: linalg.Structured, body: Callable[..., Sequence[Term]]) -> None:
    """Makes the empty body of `op` yield what `body` makes of its arguments."""
    with b.at_end(op.body):
        terms = body(*[Term(b, argument) for argument in op.body.arguments])
        b.insert(linalg.Yield([term.value for term in terms]))


def generic(
    b: Builder,
    inputs: Sequence[Indexed],
    inits: Sequence[Indexed],
    body: Callable[..., Sequence[Term]],
) -> linalg.Generic:
    """`body` takes an element of each input and each init. They may be buffers too."""
    (values, maps), count = zip(*inputs, *inits), len(inputs)
    op = linalg.Generic(values[:count], values[count:], maps, linalg.iterators_of(maps[-1]))
    compute_body(b, b.insert(op), body)
    return op


def update(
    b: Builder, inputs: Sequence[Indexed], init: Indexed, body: Callable[..., Term]
) -> Value:
    """The result of a generic op with one init."""
    return generic(b, inputs, [init], lambda *elements: [body(*elements)]).result


def tabulate(b: Builder, dest: Value, element: Callable[[list[Value]], Value]) -> linalg.Generic:
    """Overwrites `dest` with what `element` computes from the indices."""
    rank = dest.type.rank

    def body(old: Term) -> list[Term]:
        return [old.of(element([b.emit(linalg.Index(dim)) for dim in range(rank)]))]

    return generic(b, [], [(dest, AffineMap.identity(rank))], body)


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
