"""Lowers vector.contract.

Each strategy handles matrix products in its own way. Any other contraction loses one iterator at a
time, until it is a product that the strategy knows or the dot product of two rows.
"""

from __future__ import annotations

from pyopt.dialects import vector
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, Type, Value
from pyopt.rewrite import Builder, PatternSet, Rewriter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import (
    broadcast,
    extract,
    fill_rows,
    insert,
    through_mask,
    transpose,
    zeros,
)
from pyopt.transforms.vector.products import add, multiply, multiply_into

by_dot_products = PatternSet()
by_outer_products = PatternSet()
by_elementwise_ops = PatternSet()
by_unrolling = PatternSet()


def iterators_of(op: vector.Contraction) -> list[list[int]]:
    """The iterator of each dimension of `lhs`, of `rhs` and of `acc`."""
    return [map.dim_positions for map in op.indexing_maps]


def contraction_over(
    op: vector.Contraction, operands: Sequence[Value], iterators: Sequence[Sequence[int]]
) -> vector.Contraction:
    """A new op like `op`, with just the iterators that these operands have."""
    kept = sorted({i for each in iterators for i in each})
    maps = [AffineMap.projection(len(kept), map(kept.index, each)) for each in iterators]
    lhs, rhs, acc = operands
    return vector.Contraction(lhs, rhs, acc, maps, [op.iterator_types[i] for i in kept], op.kind)


def is_plain_sum(op: vector.Contraction) -> bool:
    """Whether `op` adds up its products in the type of their factors."""
    return op.kind == "add" and op.lhs.type.element_type is op.type.element_type


class MatrixProduct:
    """A product of a matrix and a matrix or vector. The first operand has the result's rows."""

    def __init__(self, op: vector.Contraction) -> None:
        lhs, rhs, self.outputs = iterators_of(op)
        self.summed = op.iterator_types.index("reduction")
        self.iterators = [lhs, rhs] if self.outputs[0] in lhs else [rhs, lhs]
        self.operands = [op.lhs, op.rhs] if self.outputs[0] in lhs else [op.rhs, op.lhs]
        self.depth = vector.dims_of(op.lhs.type)[lhs.index(self.summed)]

    @staticmethod
    def of(op: vector.Contraction, *forms: str) -> MatrixProduct | None:
        """`op` as a product, if the initials of its iterator types are one of `forms`."""
        form = "".join(kind[0] for kind in op.iterator_types)
        lhs, rhs, acc = iterators_of(op)
        if form not in forms or not len(acc) == len(form) - 1 == len(lhs) + len(rhs) - 2:
            return None
        return MatrixProduct(op) if max(len(lhs), len(rhs)) == 2 else None

    def factors(self, b: Builder, summed_axis: int) -> list[Value]:
        """Both operands, each matrix transposed if need be to be summed along that axis."""
        return [
            operand if iterators[summed_axis] == self.summed else transpose(b, operand)
            for operand, iterators in zip(self.operands, self.iterators)
        ]


@by_dot_products.on(vector.Contraction)
@through_mask
def lower_to_dot_products(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    product = MatrixProduct.of(op, "ppr", "pr")
    if product is None or mask or not is_plain_sum(op) or op.result.vector_type.is_scalable:
        return None
    left, right = product.factors(rw, -1)
    result, is_matrix = zeros(rw, op.type), op.type.rank == 2
    columns = [] if is_matrix else [right]
    for i in range(op.type.shape[0]):
        row = extract(rw, left, i)
        for j in range(op.type.shape[1] if is_matrix else 1):
            if j == len(columns):
                columns.append(extract(rw, right, j))
            dot = rw.emit(vector.Reduction("add", multiply(rw, row, columns[j])))
            result = insert(rw, dot, result, *(i, j)[: op.type.rank])
    return add(rw, result, op.acc)


@by_outer_products.on(vector.Contraction)
@through_mask
def lower_to_outer_products(
    op: vector.Contraction, rw: Rewriter, mask: Value | None
) -> Value | None:
    return outer_products(op, rw, mask)


def outer_products(op: vector.Contraction, rw: Builder, mask: Value | None) -> Value | None:
    product, element = MatrixProduct.of(op, "ppr", "pr", "rp"), op.type.element_type
    if product is None or product.depth[1] or not _can_widen(op.lhs.type.element_type, element):
        return None
    if op.result.vector_type.scalable == (True, False):  # which no outer product has
        return None
    factors, result = product.factors(rw, 0), op.acc
    if mask is not None:
        mask = transpose(rw, mask, [product.summed, *product.outputs])
    for k in range(product.depth[0]):
        slices = [extract(rw, factor, k) for factor in factors]
        left, right = [Term(rw, value).convert(element).value for value in slices]
        mask_slice = mask and extract(rw, mask, k)
        result = vector.masked(
            rw, vector.OuterProduct(left, right, result, op.kind), mask_slice
        ).result
    return result


def _can_widen(source: Type, target: Type) -> bool:
    return source is target or (type(source) is type(target) and source.width < target.width)


@by_elementwise_ops.on(vector.Contraction)
@through_mask
def lower_unit_reductions(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    """With one term in each sum, both operands only need the shape of the result."""
    *inputs, outputs = iterators_of(op)
    operands, extents = [op.lhs, op.rhs], dict(zip(outputs, vector.dims_of(op.type)))
    summed = [[i for i in iterators if i not in outputs] for iterators in inputs]
    if mask or not is_plain_sum(op):
        return None
    for operand, iterators in zip(operands, inputs):
        dims = zip(iterators, vector.dims_of(operand.type))
        if any(i not in outputs and dim != vector.UNIT_DIM for i, dim in dims):
            return None
    for side, operand in enumerate(operands):
        if missing := [i for i in outputs if i not in inputs[side]]:
            shape = [extents[i] for i in missing] + vector.dims_of(operand.type)
            operands[side] = broadcast(rw, operand, vector.vector_of(shape, op.type.element_type))
            inputs[side] = missing + inputs[side]
    operands = [
        transpose(rw, operand, [iterators.index(i) for i in leading + outputs])
        for operand, iterators, leading in zip(operands, inputs, summed)
    ]
    x, y = [extract(rw, operand, *[0] * len(leading)) for operand, leading in zip(operands, summed)]
    return multiply_into(rw, op.kind, x, y, op.acc)


@by_unrolling.on(vector.Contraction)
@through_mask
def unroll_iterator(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    return unrolled_iterator(op, rw, mask) if is_plain_sum(op) else None


def unrolled_iterator(op: vector.Contraction, rw: Builder, mask: Value | None) -> Value | None:
    """Contractions with one iterator fewer, of any kind; a reduction if there is only one."""
    lhs, rhs, outputs = iterators_of(op)
    if len(op.iterator_types) == 1:
        total = vector.Reduction(op.kind, multiply(rw, op.lhs, op.rhs), op.acc)
        return vector.masked(rw, total, mask).result
    contracted = [lhs[axis] for axis, _ in op.contracting_dims]
    batch = [lhs[axis] for axis, _ in op.batch_dims]
    iterator = (batch + [i for i in lhs + rhs if i not in contracted] + [0])[0]
    size, is_scalable = vector.dims_of(op.expected_mask_type)[iterator]
    sliced = [(op.lhs, lhs), (op.rhs, rhs), (op.acc, outputs)]
    sliced += [(mask, list(range(len(op.iterator_types))))] if mask else []
    if is_scalable or not all(_can_slice(value, axes, iterator) for value, axes in sliced):
        return None
    others = [[i for i in each if i != iterator] for each in (lhs, rhs, outputs)]
    result = zeros(rw, op.type) if iterator in outputs else op.acc
    for step in range(size):
        x, y, acc, *masks = [
            _slice(rw, value, axes.index(iterator), step) if iterator in axes else value
            for value, axes in sliced
        ]
        acc = acc if iterator in outputs else result
        inner = contraction_over(op, [x, y, acc], others)
        part = vector.masked(rw, inner, masks[0] if masks else None).result
        if iterator in outputs:
            part = _replace_slice(rw, part, result, outputs.index(iterator), step)
        result = part
    return result


def _can_slice(value: Value, iterators: Sequence[int], iterator: int) -> bool:
    """Slicing unrolls the dimensions before the one that it takes away."""
    return iterator not in iterators or not any(
        value.vector_type.scalable[: iterators.index(iterator)]
    )


def _slice(b: Builder, value: Value, axis: int, position: int) -> Value:
    """The elements of `value` at one position along `axis`."""
    if not axis:
        return extract(b, value, position)
    dims = vector.dims_of(value.type)
    result = zeros(b, vector.vector_of(dims[:axis] + dims[axis + 1 :], value.type.element_type))
    return fill_rows(b, result, lambda i: _slice(b, extract(b, value, i), axis - 1, position))


def _replace_slice(b: Builder, part: Value, whole: Value, axis: int, position: int) -> Value:
    if not axis:
        return insert(b, part, whole, position)
    for i in range(whole.type.shape[0]):
        old = extract(b, whole, i)
        row = _replace_slice(b, extract(b, part, i), old, axis - 1, position)
        whole = insert(b, row, whole, i)
    return whole
