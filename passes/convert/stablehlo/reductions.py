"""Reductions, windows and sorts."""

from __future__ import annotations

from pyopt.dialects import arith, chlo, stablehlo
from pyopt.hints import Sequence
from pyopt.ir import I1, I32, AffineMap, OpTable, TensorType, Value
from pyopt.ir.affine import dim_exprs
from pyopt.passes.convert.stablehlo.elements import Element
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule
from pyopt.passes.convert.stablehlo.movement import counter, padded
from pyopt.transforms.arrays.positions import Position, generate, read, scan, update, visit
from pyopt.transforms.arrays.sorting import reordered, sorted_order
from pyopt.transforms.building import tensors
from pyopt.transforms.building.emitter import Index

reductions: OpTable[Rule] = OpTable()


def _promoted(op: stablehlo.Reduction, new: Lowering) -> tuple[list[Value], list[Value]]:
    """The inputs, and the initial scalars, in the types in which they are combined."""
    elements = [type.element_type for type in op.types]
    inits = [new.scalar(init).to(element).value for init, element in zip(op.inits, elements)]
    return list(map(new.converted, op.inputs, elements)), inits


def _reduce(
    op: stablehlo.Reduction,
    new: Lowering,
    inputs: Sequence[tensors.Indexed],
    inits: Sequence[Value],
    result_map: AffineMap,
) -> list[Value]:
    def combine(*elements: Element) -> list[Value]:
        values = [element.value for element in elements]
        return new.apply(op.regions[0], values[-len(inits) :] + values[: len(inits)])

    totals = [tensors.full(new.b, op.types[0].shape, init) for init in inits]
    return new.generic(inputs, totals, result_map, combine)


@reductions.on(stablehlo.Reduce)
def lower_reduce(op: stablehlo.Reduce, new: Lowering) -> list[Value]:
    (inputs, inits), rank = _promoted(op, new), op.operand_types[0].rank
    kept = AffineMap.projection(rank, [dim for dim in range(rank) if dim not in op.dimensions])
    return _reduce(op, new, [(input, AffineMap.identity(rank)) for input in inputs], inits, kept)


@reductions.on(stablehlo.ReduceWindow)
def lower_reduce_window(op: stablehlo.ReduceWindow, new: Lowering) -> list[Value]:
    (inputs, inits), window, rank = _promoted(op, new), op.window, op.types[0].rank
    wide = [dim for dim in range(rank) if window.sizes[dim] > 1]
    if len(wide) == 1 and _is_cumulative(window, inputs[0].type.shape, wide[0]):
        return _accumulate(op, new, inputs, inits, wide[0])
    loops = dim_exprs(rank + len(wide))
    under = [loop * stride for loop, stride in zip(loops, window.strides)]
    for dim, offset in zip(wide, loops[rank:]):
        under[dim] += offset * window.dilations[dim]
    input_map = AffineMap(len(loops), 0, under)
    indexed = [
        (padded(new, input, init, window.padding, window.spread), input_map)
        for input, init in zip(inputs, inits)
    ]
    sizes = TensorType([window.sizes[dim] for dim in wide], inits[0].type)  # bounds the loops
    indexed.append((new.empty(sizes), AffineMap.projection(len(loops), range(rank, len(loops)))))
    return _reduce(op, new, indexed, inits, AffineMap.projection(len(loops), range(rank)))


def _is_cumulative(window: stablehlo.Window, shape: Sequence[int], dim: int) -> bool:
    """Whether each window holds an element and all before it, or all after it, along `dim`."""
    padding = [pair for other, pair in enumerate(window.padding) if other != dim]
    return (
        window.sizes[dim] == shape[dim]
        and sorted(window.padding[dim]) == [0, shape[dim] - 1]
        and not any(map(any, padding))
        and {*window.strides, *window.spread, *window.dilations} == {1}
    )


def _accumulate(
    op: stablehlo.ReduceWindow, new: Lowering, inputs: list[Value], inits: list[Value], dim: int
) -> list[Value]:
    def following(at: Position, totals: list[Value]) -> list[Value]:
        return new.apply(op.body, totals + [read(new, input, at) for input in inputs])

    targets, is_reversed = list(map(new.empty, op.types)), op.window.padding[dim][0] == 0
    return scan(new, targets, dim, lambda at: following(at, inits), following, is_reversed)


@reductions.on(stablehlo.SelectAndScatter)
def lower_select_and_scatter(op: stablehlo.SelectAndScatter, new: Lowering) -> list[Value]:
    window, shape, element = op.window, op.type.shape, op.type.element_type
    source = new[op.input]

    def scatter(at: Position, targets: list[Value]) -> list[Value]:
        def consider(offsets: Position, best: list[Value]) -> list[Value]:
            """`best` is whether there is a candidate yet, its value, and its position."""
            steps = zip(at, window.strides, offsets, window.padding)
            place = new.values([i * step + j - low for i, step, j, (low, _) in steps])
            is_inside = Element(new.b, new.constant(1, I1))
            for index, size in zip(place, shape):
                is_inside &= Element(new.b, index).test("ult", size)

            def compete() -> list[Value]:
                value = read(new, source, [Index(new, index) for index in place])
                stays = new(arith.AndI(best[0], new.apply(op.select, [best[1], value])[0]))
                rival = [new.constant(1, I1), value, *place]
                return [new(arith.Select(stays, old, other)) for old, other in zip(best, rival)]

            return new.branch(is_inside.value, compete, lambda: best, [x.type for x in best])

        none = [new.constant(0, I1), new.scalar(op.init).value, *new.values([0] * len(shape))]
        is_found, _, *place = visit(new, window.sizes, none, consider)
        given, position = new.scalar(op.source, at).to(element).value, list(map(new.number, place))

        def send() -> list[Value]:
            return update(new, targets, position, lambda old: new.apply(op.scatter, [*old, given]))

        return new.branch(is_found, send, lambda: targets, [targets[0].type])

    init = tensors.full(new.b, shape, new.scalar(op.init).to(element).value)
    return visit(new, op.source.type.shape, [init], scatter)


@reductions.on(stablehlo.Sort)
def lower_sort(op: stablehlo.Sort, new: Lowering) -> list[Value]:
    inputs, shape = [new[input] for input in op.inputs], op.types[0].shape

    def in_order(left: Position, right: Position) -> Value:
        pairs = [read(new, input, at) for input in inputs for at in (right, left)]
        return (~Element(new.b, new.apply(op.comparator, pairs)[0])).value

    dim = op.dimension % len(shape)
    order = sorted_order(new, shape, dim, in_order)
    return [reordered(new, input, order, dim, shape) for input in inputs]


@reductions.on(chlo.TopK)
def lower_top_k(op: chlo.TopK, new: Lowering) -> list[Value]:
    def in_order(left: Position, right: Position) -> Value:
        x, y = (new.scalar(op.input, at).totally_ordered() for at in (left, right))
        return x.compare("ge", y).value

    def index(at: Position) -> Value:
        return counter(new, Index(new, read(new, order, at)), I32).value

    shape, dim = op.values.type.shape, op.input.type.rank - 1
    order = sorted_order(new, op.input.type.shape, dim, in_order)
    return [reordered(new, new[op.input], order, dim, shape), generate(new, shape, I32, index)]
