"""Forms contractions and outer products, and lets them take in the ops around them."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, Value
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import reshape, through_mask
from pyopt.transforms.vector.contractions import contraction_over, iterators_of

contraction_formations = PatternSet()
extension_folds = PatternSet()
outer_product_formations = PatternSet()


@contraction_formations.on(vector.MultiDimReduction)
def contract_sum_of_products(op: vector.MultiDimReduction, rw: Rewriter) -> Replacement:
    """multi_reduction<add>(x * y)  ->  contract(x, y)"""
    product, rank = op.source.producer, op.source.type.rank
    if op.kind != "add" or not isinstance(product, arith.MulI | arith.MulF):
        return None
    if not op.reduction_dims or arith.other_rounding(product):
        return None
    kept = [axis for axis in range(rank) if axis not in op.reduction_dims]
    maps = [AffineMap.identity(rank), AffineMap.identity(rank), AffineMap.projection(rank, kept)]
    kinds = ["parallel" if axis in kept else "reduction" for axis in range(rank)]
    return vector.Contraction(product.lhs, product.rhs, op.acc, maps, kinds)


def _repeated_dims(op: vector.Contraction, factor: Value, iterators: Sequence[int]) -> int:
    """How many leading dimensions a broadcast has added to `factor` that `op` can do without."""
    broadcast = factor.producer
    if not isinstance(broadcast, vector.Broadcast) or not broadcast.source.type.rank:
        return 0
    dims, count = vector.dims_of(factor.type), factor.type.rank - broadcast.source.type.rank
    summed = [dim for dim, i in zip(dims[:count], iterators) if op.iterator_types[i] == "reduction"]
    is_needed = any(dim != vector.UNIT_DIM for dim in summed)
    return 0 if is_needed or dims[count:] != vector.dims_of(broadcast.source.type) else count


@contraction_formations.on(vector.Contraction)
@through_mask
def absorb_broadcasts(op: vector.Contraction, rw: Rewriter, mask: Value | None) -> Value | None:
    """contract(broadcast(x), y)  ->  contract(x, y)"""
    operands, iterators = op.operands, iterators_of(op)
    for side, factor in enumerate(operands[:2]):
        if factor.producer and (count := _repeated_dims(op, factor, iterators[side])):
            operands[side], iterators[side] = factor.producer.operands[0], iterators[side][count:]
    lhs, rhs, outputs = map(set, iterators)
    if operands == op.operands or not outputs <= lhs | rhs or not lhs & rhs - outputs:
        return None
    if mask is not None and len(lhs | rhs) < mask.type.rank:
        mask = reshape(rw, mask, [vector.dims_of(mask.type)[i] for i in sorted(lhs | rhs)])
    return vector.masked(rw, contraction_over(op, operands, iterators), mask).result


@contraction_formations.on(vector.Contraction)
def absorb_transposes(op: vector.Contraction, rw: Rewriter) -> Replacement:
    """contract(transpose(x), y)  ->  contract(x, y)"""
    operands, iterators = op.operands, iterators_of(op)
    for side, factor in enumerate(operands[:2]):
        if isinstance(transpose := factor.producer, vector.Transpose):
            operands[side] = transpose.vector
            iterators[side] = [i for _, i in sorted(zip(transpose.permutation, iterators[side]))]
    return None if operands == op.operands else contraction_over(op, operands, iterators)


@contraction_formations.on(vector.Transpose)
def absorb_transposed_total(op: vector.Transpose, rw: Rewriter) -> Replacement:
    """transpose(contract(x, y, transpose(z)))  ->  contract(x, y, z)"""
    inner = op.vector.producer
    if not isinstance(inner, vector.Contraction) or not op.vector.has_one_use:
        return None
    first = inner.acc.producer
    if not isinstance(first, vector.Transpose):
        return None
    if [first.permutation[axis] for axis in op.permutation] != sorted(op.permutation):
        return None
    lhs, rhs, outputs = iterators_of(inner)
    iterators = [lhs, rhs, [outputs[axis] for axis in op.permutation]]
    return contraction_over(inner, [inner.lhs, inner.rhs, first.vector], iterators)


@extension_folds.on(vector.Contraction)
def absorb_extensions(op: vector.Contraction, rw: Rewriter) -> Replacement:
    """contract(ext(x), ext(y))  ->  contract(x, y)"""
    lhs, rhs = op.lhs.producer, op.rhs.producer
    if not isinstance(lhs, arith.ExtF | arith.ExtSI) or not isinstance(rhs, type(lhs)):
        return None
    if lhs.input.type.element_type is not rhs.input.type.element_type:
        return None
    return contraction_over(op, [lhs.input, rhs.input, op.acc], iterators_of(op))


def _repeated_row(matrix: Value) -> Value | None:
    op = matrix.producer
    if not isinstance(op, vector.Broadcast):
        return None
    return op.source if vector.dims_of(op.source.type) == vector.dims_of(op.type)[1:] else None


@outer_product_formations.on(arith.MulI, arith.MulF)
def form_outer_product(op: arith.MulI | arith.MulF, rw: Rewriter) -> Replacement:
    """transpose(broadcast(x)) * broadcast(y)  ->  outerproduct(x, y)"""
    if op.type.rank != 2 or arith.other_rounding(op):
        return None
    for columns, rows in (op.lhs.producer, op.rhs), (op.rhs.producer, op.lhs):
        if isinstance(columns, vector.Transpose) and tuple(columns.permutation) == (1, 0):
            column, row = _repeated_row(columns.vector), _repeated_row(rows)
            if (
                column
                and row
                and not (column.vector_type.is_scalable > row.vector_type.is_scalable)
            ):
                return vector.OuterProduct(column, row)
    return None
