"""--convert-tm-tensor-to-linalg."""

from __future__ import annotations

from math import inf

from pyopt.dialects import arith, math, tensor, tm_tensor
from pyopt.hints import Any, Callable, Sequence
from pyopt.ir import F32, I1, INDEX, AffineMap, Operation, OpTable, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.arrays.positions import (
    Position,
    generate,
    read,
    replaced,
    scan,
    sizes_of,
    update,
    visit,
)
from pyopt.transforms.arrays.sorting import reordered, sorted_order
from pyopt.transforms.building import tensors
from pyopt.transforms.building.bodies import apply_body
from pyopt.transforms.building.emitter import Emitter, Index
from pyopt.transforms.building.terms import Term
from pyopt.transforms.opaque import recognize

_lowerings: OpTable[Callable[[Any, Emitter], Sequence[Value]]] = OpTable()


class ConvertTMTensorToLinalg(
    Pass,
    name="convert-tm-tensor-to-linalg",
    consumes="tm_tensor",
    produces="arith linalg math scf tensor",
):
    """Lower tm_tensor to linalg and loops on tensors."""

    def run(self, op: Operation) -> None:
        recognize(op, ["tm_tensor"])
        for nested in op.walk(post_order=True):
            if lower := _lowerings.get(nested):
                rw = Rewriter(nested)
                results = zip(lower(nested, Emitter(rw)), nested.types)
                rw.replace(nested, [tensor.cast_to(rw, value, type) for value, type in results])


@_lowerings.on(tm_tensor.Scan)
def lower_scan(op: tm_tensor.Scan, e: Emitter) -> list[Value]:
    (input, output, accumulator), dim = op.operands, op.dimension

    def first(at: Position) -> list[Value]:
        return [
            read(e, input, at) if op.inclusive else read(e, accumulator, at[:dim] + at[dim + 1 :])
        ]

    def following(at: Position, totals: list[Value]) -> list[Value]:
        element = read(e, input, at if op.inclusive else replaced(at, dim, at[dim] - 1))
        return apply_body(e.b, op.body, [*totals, element])

    def last_totals() -> list[Value]:
        def last(at: Position) -> Value:
            return read(e, totals, [*at[:dim], length - 1, *at[dim:]])

        return [generate(e, sizes_of(e, accumulator), accumulator.type.element_type, last)]

    (totals,), length = scan(e, [output], dim, first, following), sizes_of(e, output)[dim]
    has_last = op.updated[1].is_used and e.less(0, length)
    return [totals, *e.branch(has_last, last_totals, lambda: [accumulator], [accumulator.type])]


@_lowerings.on(tm_tensor.Scatter)
def lower_scatter(op: tm_tensor.Scatter, e: Emitter) -> list[Value]:
    updates, indices, target = op.operands

    def combine(at: Position, targets: list[Value]) -> list[Value]:
        position: Position = [*[0] * (target.type.rank + 1 - len(at)), *at[1:]]
        for entry, dim in enumerate(op.dimension_map):
            start = Term(e.b, read(e, indices, [at[0], entry])).convert(INDEX)
            position[dim] += Index(e, start.value)
        given = read(e, updates, at)
        return update(e, targets, position, lambda old: apply_body(e.b, op.body, [given, *old]))

    return visit(e, sizes_of(e, updates), [target], combine)


@_lowerings.on(tm_tensor.Sort)
def lower_sort(op: tm_tensor.Sort, e: Emitter) -> list[Value]:
    def in_order(*pair: Position) -> Value:
        elements = [read(e, values, at) for values in op.outputs for at in pair]
        return apply_body(e.b, op.body, elements)[0]

    sizes = sizes_of(e, op.outputs[0])
    order = sorted_order(e, sizes, op.dimension, in_order)
    return [reordered(e, values, order, op.dimension, sizes) for values in op.outputs]


@_lowerings.on(tm_tensor.TopK)
def lower_top_k(op: tm_tensor.TopK, e: Emitter) -> list[Value]:
    """Sorts the output and the input together. Of equal elements, the lower index comes first."""
    dim, inputs, element = op.dimension, list(op.inputs), op.types[1].element_type

    def index(at: Position) -> Value:
        return Term(e.b, e.value(at[dim])).convert(element).value

    def in_order(*pair: Position) -> Value:
        (x, y), (i, j) = ([read(e, part, at) for at in pair] for part in joined)
        leads, trails = (Term(e.b, apply_body(e.b, op.body, both)[0]) for both in ([x, y], [y, x]))
        return leads.test("eq", trails).select(Term(e.b, e(arith.CmpI("sle", i, j))), leads).value

    if len(inputs) == 1:
        inputs.append(generate(e, sizes_of(e, inputs[0]), element, index))
    joined = [e(tensor.Concat(dim, parts)) for parts in zip(op.outputs, inputs)]
    order = sorted_order(e, sizes_of(e, joined[0]), dim, in_order)
    return [reordered(e, part, order, dim, sizes_of(e, op.outputs[0])) for part in joined]


@_lowerings.on(tm_tensor.Attention)
def lower_attention(op: tm_tensor.Attention, e: Emitter) -> list[Value]:
    """As in PyTorch, a query whose keys are all masked gives zeros."""
    b, (query, key, value, *masks) = e.b, op.inputs
    rank, element = query.type.rank, query.type.element_type
    wide = F32 if element.width < F32.width else element
    *rows, depth = tensor.mixed_sizes(b, query)
    keys, width = tensor.mixed_sizes(b, value)[-2:]
    whole, by_row = AffineMap.identity(rank), AffineMap.projection(rank, range(rank - 1))

    def product(lhs: Value, rhs: Value, rhs_loops: list[int], columns: int | Value) -> Value:
        left, right, kept = (
            AffineMap.projection(rank + 1, [*range(rank - 2), *loops])
            for loops in ([rank - 2, rank], rhs_loops, [rank - 2, rank - 1])
        )
        init = tensors.zeros(b, [*rows, columns], wide), kept
        factors = [(lhs, left), (rhs, right)]
        return tensors.update(
            b, factors, init, lambda x, y, sum: sum + x.convert(wide) * y.convert(wide)
        )

    def masked(score: Term, *mask: Term) -> Term:
        score *= scale
        if mask and mask[0].element is I1:
            return mask[0].select(score, score.constant(-inf))
        return score + mask[0].convert(wide) if mask else score

    def reduced(source: Value, start: float, combine: type[arith.FloatBinary]) -> tensors.Indexed:
        init = tensors.full(b, rows, e.constant(start, wide)), by_row
        return tensors.update(b, [(source, whole)], init, lambda x, y: y.apply(combine, x)), by_row

    def each(source: Value, others: list[tensors.Indexed], body: Callable[..., Term]) -> Value:
        return tensors.mapped(b, [(source, whole), *others], [*rows, keys], body)

    scale = Term(b, arith.value_of(b, depth)).convert(wide).apply(math.Rsqrt)
    scores = each(product(query, key, [rank - 1, rank], keys), [(m, whole) for m in masks], masked)
    top = reduced(scores, -inf, arith.MaximumF)
    powers = each(
        scores, [top], lambda x, y: (x - y.test("oeq", -inf).select(0, y)).apply(math.Exp)
    )
    total = reduced(powers, 0, arith.AddF)
    weights = each(powers, [total], lambda x, sum: x / sum.test("oeq", 0).select(1, sum))
    result = product(weights, value, [rank, rank - 1], width)
    if wide is element:
        return [result]
    return [
        tensors.mapped(b, [(result, whole)], [*rows, width], lambda x: x.convert(element), element)
    ]
