"""Spells out linearizations and delinearizations, as arithmetic or as affine.apply ops."""

from __future__ import annotations

from itertools import pairwise

from pyopt.dialects import affine, arith, vector
from pyopt.dialects.affine.expansion import NO_SIGNED_WRAP
from pyopt.hints import Sequence
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import INDEX, AffineExpr, Operation, Type, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol, symbol_exprs
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

as_arithmetic = PatternSet()
as_affine = PatternSet()


def _inner_sizes(op: affine.DelinearizeIndex | affine.LinearizeIndex) -> list[Mixed]:
    return [size for size in op.sizes[1:] if size is not None]


def _strides(b: Builder, sizes: Sequence[Mixed], is_non_negative: bool) -> list[Value]:
    """The product of each tail of `sizes`."""
    overflow = NO_SIGNED_WRAP | {"nuw"} if is_non_negative else NO_SIGNED_WRAP
    strides: list[Value] = []
    static = 1
    dynamic: Value | None = None
    for size in reversed(sizes):
        if isinstance(size, int):
            static *= size
        else:
            dynamic = size if dynamic is None else b.emit(arith.MulI(dynamic, size, overflow))
        if dynamic is None:
            strides.append(arith.index(b, static))
        elif static == 1:
            strides.append(dynamic)
        else:
            strides.append(b.emit(arith.MulI(dynamic, arith.index(b, static), overflow)))
    return strides[::-1]


def _spread(b: Builder, strides: list[Value], type: Type) -> list[Value]:
    """The strides in every lane, if the indices are vectors."""
    return strides if type is INDEX else [b.fold(vector.Broadcast(s, type=type)) for s in strides]


@as_arithmetic.on(affine.DelinearizeIndex)
def delinearize(op: affine.DelinearizeIndex, rw: Rewriter) -> Replacement:
    index = op.linear_index
    if len(op.results) <= 1:
        return [index] * len(op.results)
    strides = _spread(rw, _strides(rw, _inner_sizes(op), is_non_negative=True), index.type)
    zero = arith.constant(rw, 0, index.type)

    def modulo(stride: Value) -> Value:
        remainder = rw.emit(arith.RemSI(index, stride))
        is_negative = rw.emit(arith.CmpI("slt", remainder, zero))
        corrected = rw.emit(arith.AddI(remainder, stride, NO_SIGNED_WRAP))
        return rw.emit(arith.Select(is_negative, corrected, remainder))

    digits = [rw.emit(arith.FloorDivSI(index, strides[0]))]
    for outer, inner in pairwise(strides):
        digits.append(rw.emit(arith.DivSI(modulo(outer), inner)))
    return [*digits, modulo(strides[-1])]


@as_arithmetic.on(affine.LinearizeIndex)
def linearize(op: affine.LinearizeIndex, rw: Rewriter) -> Replacement:
    digits = op.multi_index
    if not digits:
        return arith.constant(rw, 0, op.type)
    strides = _spread(rw, _strides(rw, _inner_sizes(op), op.disjoint), op.type)
    terms = [rw.emit(arith.MulI(*pair, NO_SIGNED_WRAP)) for pair in zip(digits, strides)]
    terms.append(digits[-1])
    # The terms that change least are added first, so that their sum can leave the inner loops.
    order = sorted(range(len(digits)), key=lambda i: -_invariant_depth(op, digits[i]))
    total = terms[order[0]]
    for position in order[1:]:
        total = rw.emit(arith.AddI(total, terms[position], NO_SIGNED_WRAP))
    return total


def _invariant_depth(op: Operation, value: Value) -> int:
    """How many of the loops around `op` are inside the scope of `value`."""
    depth = 0
    loop = op.enclosing(Loop)
    while loop is not None and loop.is_defined_outside(value):
        depth += 1
        loop = loop.enclosing(Loop)
    return depth


@as_affine.on(affine.DelinearizeIndex)
def delinearize_as_affine(op: affine.DelinearizeIndex, rw: Rewriter) -> Replacement:
    if not op.results or op.linear_index.type is not INDEX:  # affine.apply takes no vectors
        return delinearize(op, rw)
    strides: list[Value] = []
    product: Mixed = 1
    for size in reversed(_inner_sizes(op)):
        product = affine.folded_apply(rw, AffineSymbol(0) * AffineSymbol(1), [size, product])
        strides.append(arith.value_of(rw, product))
    digits: list[Value] = []
    rest = op.linear_index
    for stride in reversed(strides):
        digits.append(affine.composed_apply(rw, AffineDim(0) // AffineDim(1), [rest, stride]))
        rest = affine.composed_apply(rw, AffineDim(0) % AffineDim(1), [rest, stride])
    return [*digits, rest]


@as_affine.on(affine.LinearizeIndex)
def linearize_as_affine(op: affine.LinearizeIndex, rw: Rewriter) -> Replacement:
    if op.type is not INDEX:
        return linearize(op, rw)
    sizes = _inner_sizes(op)
    products: list[AffineExpr] = [AffineConstant(1)]
    for size in reversed(symbol_exprs(len(sizes))):
        products.append(products[-1] * size)
    strides = [affine.folded_apply(rw, product, sizes) for product in reversed(products)]
    operands = [item for pair in zip(op.multi_index, strides) for item in pair]
    symbols = symbol_exprs(len(operands))
    total: AffineExpr = AffineConstant(0)
    for digit, factor in zip(symbols[::2], symbols[1::2]):
        total += digit * factor
    return arith.value_of(rw, affine.folded_apply(rw, total, operands))
