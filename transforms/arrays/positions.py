"""Reads, writes and visits the elements of tensors by their positions."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.hints import Callable, Sequence, TypeAlias, TypeVar
from pyopt.ir import Type, Value
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Emitter, Index, Number
from pyopt.transforms.building.tensors import tabulate

Position: TypeAlias = "list[Number]"
_T = TypeVar("_T")


def sizes_of(e: Emitter, source: Value) -> list[Number]:
    return [e.number(size) for size in tensor.mixed_sizes(e.b, source)]


def empty(e: Emitter, sizes: Sequence[Number], element: Type) -> Value:
    return tensors.empty(e.b, [n if isinstance(n, int) else n.value for n in sizes], element)


def replaced(items: Sequence[_T], index: int, item: _T) -> list[_T]:
    return [*items[:index], item, *items[index + 1 :]]


def read(e: Emitter, source: Value, position: Sequence[Number]) -> Value:
    return e(tensor.Extract(source, e.values(position)))


def write(e: Emitter, element: Value, target: Value, position: Sequence[Number]) -> Value:
    return e(tensor.Insert(element, target, e.values(position)))


def generate(
    e: Emitter, sizes: Sequence[Number], element: Type, body: Callable[[Position], Value]
) -> Value:
    """A tensor with what `body` makes of each position."""
    init = empty(e, sizes, element)
    return tabulate(e.b, init, lambda at: body([Index(e, index) for index in at])).result


def visit(
    e: Emitter,
    sizes: Sequence[Number],
    inits: Sequence[Value],
    body: Callable[[Position, list[Value]], Sequence[Value]],
) -> list[Value]:
    """Carries values through `body` at each position, in row-major order."""

    def nest(outer: Position, carried: list[Value]) -> list[Value]:
        if len(outer) == len(sizes):
            return list(body(outer, carried))
        return e.carry(0, sizes[len(outer)], 1, carried, lambda i, xs: nest([*outer, i], xs))

    return nest([], list(inits))


def update(
    e: Emitter,
    targets: Sequence[Value],
    position: Position,
    combine: Callable[[list[Value]], Sequence[Value]],
) -> list[Value]:
    """`targets` with what `combine` makes of their elements at one position."""
    elements = combine([read(e, target, position) for target in targets])
    return [write(e, element, target, position) for element, target in zip(elements, targets)]


def scan(
    e: Emitter,
    targets: Sequence[Value],
    dim: int,
    first: Callable[[Position], Sequence[Value]],
    following: Callable[[Position, list[Value]], Sequence[Value]],
    is_reversed: bool = False,
) -> list[Value]:
    """Fills `targets` along `dim`. `following` gets a position and the elements before it."""
    sizes, count = sizes_of(e, targets[0]), len(targets)

    def along(start: Position, results: list[Value]) -> list[Value]:
        def at(step: Number) -> Position:
            return replaced(start, dim, sizes[dim] - 1 - step if is_reversed else step)

        def store(step: Number, elements: Sequence[Value], into: list[Value]) -> list[Value]:
            return [*[write(e, x, whole, at(step)) for x, whole in zip(elements, into)], *elements]

        def advance(step: Number, carried: list[Value]) -> list[Value]:
            return store(step, following(at(step), carried[count:]), carried)

        return e.carry(1, sizes[dim], 1, store(0, first(at(0)), results), advance)[:count]

    return visit(e, replaced(sizes, dim, e.min(sizes[dim], 1)), targets, along)
