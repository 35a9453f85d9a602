"""--decompose-number-ops."""

from __future__ import annotations

from math import inf

from pyopt.dialects import arith, complex, math, vector
from pyopt.hints import Callable, Sequence
from pyopt.ir import I64, INDEX, ComplexType, IntegerType, Operation, SymbolTables, Type, Value
from pyopt.passes.convert import math_to_libm
from pyopt.passes.decompose import apply_once
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter
from pyopt.transforms.building.terms import Term
from pyopt.transforms.building.vectors import zeros
from pyopt.transforms.numbers.complex import full_quotient, hypot, joined, log, parts_of, sign

decompositions = PatternSet()


# Naming complex.angle puts this before --convert-complex-to-standard, which would take its ops.
class DecomposeNumberOps(
    Pass,
    name="decompose-number-ops",
    consumes="complex.abs complex.bitcast complex.div complex.log complex.sign math.clampf "
    "math.expm1 math.isinf math.isnormal vector.scan index-powers",
    produces="arith complex complex.angle func math vector",
):
    """Spell out the ops on numbers that no other pass lowers, or none as well as C does."""

    def run(self, op: Operation) -> None:
        apply_once(op, decompositions | math_to_libm.lowerings.only(math.ExpM1), SymbolTables())


@decompositions.on(math.ClampF)
def decompose_clamp(op: math.ClampF, rw: Rewriter) -> Replacement:
    capped = rw.emit(arith.MinimumF(op.value, op.max, fastmath=op.fastmath))
    return arith.MaximumF(capped, op.min, fastmath=op.fastmath)


@decompositions.on(math.IsInf)
def decompose_is_infinite(op: math.IsInf, rw: Rewriter) -> Replacement:
    return abs(Term(rw, op.operand)).test("oeq", inf).value


@decompositions.on(math.IsNormal)
def decompose_is_normal(op: math.IsNormal, rw: Rewriter) -> Replacement:
    """Finite, and with some bit of the exponent set. Infinity has just those bits."""
    x = Term(rw, op.operand)
    has_exponent = (x.bitcast() & x.constant(inf).bitcast()).test("ne", 0)
    return (has_exponent & x.apply(math.IsFinite)).value


@decompositions.on(math.FPowI, math.IPowI)
def decompose_index_power(op: math.FPowI | math.IPowI, rw: Rewriter) -> Replacement:
    """The routines for powers take integers of a fixed width."""
    if op.rhs.type.element_type is not INDEX:
        return None
    wide = op.rhs.type.with_element_type(I64)
    exponent = rw.emit(arith.IndexCast(op.rhs, type=wide))
    if isinstance(op, math.FPowI):
        return math.FPowI(op.lhs, exponent, op.fastmath)
    power = rw.emit(math.IPowI(rw.emit(arith.IndexCast(op.lhs, type=wide)), exponent))
    return arith.IndexCast(power, type=op.type)


_FORMULAS: dict[type[Operation], Callable[..., Sequence[Term]]] = {
    complex.Abs: lambda x, y: [hypot(x, y)],
    complex.Div: full_quotient,
    complex.Log: log,
    complex.Sign: sign,
}


@decompositions.on(*_FORMULAS)
def apply_formula(op: complex.Abs | complex.Binary | complex.Unary, rw: Rewriter) -> Replacement:
    """These hold over the full range of the parts."""
    return joined(rw, _FORMULAS[type(op)](*parts_of(rw, op.fastmath, *op.operands)))


@decompositions.on(complex.Bitcast)
def decompose_complex_bitcast(op: complex.Bitcast, rw: Rewriter) -> Replacement:
    """The real part is in the low half, as it is in memory."""
    source, target = op.operand.type, op.type
    if source is target:
        return op.operand
    if isinstance(target, ComplexType):
        bits = _as(rw, op.operand, IntegerType(source.width))
        half = IntegerType(source.width // 2)
        high = rw.emit(arith.ShRUI(bits, arith.constant(rw, half.width, bits.type)))
        halves = [rw.emit(arith.TruncI(value, type=half)) for value in (bits, high)]
        real, imaginary = [_as(rw, value, target.part_type) for value in halves]
        return complex.Create(real, imaginary)
    whole, half = IntegerType(target.width), IntegerType(target.width // 2)
    parts = [_as(rw, rw.emit(kind(op.operand)), half) for kind in (complex.Re, complex.Im)]
    low, high = [rw.emit(arith.ExtUI(part, type=whole)) for part in parts]
    high = rw.emit(arith.ShLI(high, arith.constant(rw, half.width, whole)))
    return _as(rw, rw.emit(arith.OrI(low, high)), target)


def _as(b: Builder, value: Value, type: Type) -> Value:
    return value if value.type is type else b.emit(arith.Bitcast(value, type=type))


@decompositions.on(vector.Scan)
def decompose_scan(op: vector.Scan, rw: Rewriter) -> Replacement:
    """An inclusive scan starts from the first slice, an exclusive one from the initial value."""
    type, axis = op.source.vector_type, op.reduction_dim
    if type.is_scalable:
        return None
    sizes = [1 if dim == axis else size for dim, size in enumerate(type.shape)]

    def offsets(position: int) -> list[int]:
        return [position if dim == axis else 0 for dim in range(type.rank)]

    def slice_at(position: int) -> Value:
        return rw.emit(vector.ExtractStridedSlice.at(op.source, offsets(position), sizes))

    if op.inclusive:
        running = slice_at(0)
    else:
        running = rw.emit(vector.ShapeCast(op.initial_value, type=type.with_shape(sizes)))
    result = zeros(rw, type)
    for position in range(type.shape[axis]):
        if position:
            added = slice_at(position if op.inclusive else position - 1)
            running = vector.combine(rw, op.kind, running, added)
        result = rw.emit(vector.InsertStridedSlice.at(running, result, offsets(position)))
    return [result, rw.emit(vector.ShapeCast(running, type=op.initial_value.type))]
