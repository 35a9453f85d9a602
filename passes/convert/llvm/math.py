"""--convert-math-to-llvm."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, llvm, math
from pyopt.hints import Callable, Sequence
from pyopt.ir import Operation, Type, Value
from pyopt.passes.convert.llvm.base import LowerToLLVM, options_of
from pyopt.passes.convert.llvm.elementwise import (
    carried_attrs,
    has_emulated_floats,
    on_numbers,
    splat_constant,
    unrolled,
)
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()

lowerings.add(math.AbsF, on_numbers(llvm.FAbs))
lowerings.add(math.Acos, on_numbers(llvm.ACos))
lowerings.add(math.Asin, on_numbers(llvm.ASin))
lowerings.add(math.Atan, on_numbers(llvm.ATan))
lowerings.add(math.Atan2, on_numbers(llvm.ATan2))
lowerings.add(math.Ceil, on_numbers(llvm.FCeil))
lowerings.add(math.CopySign, on_numbers(llvm.CopySign))
lowerings.add(math.Cos, on_numbers(llvm.Cos))
lowerings.add(math.Cosh, on_numbers(llvm.Cosh))
lowerings.add(math.CtPop, on_numbers(llvm.CtPop))
lowerings.add(math.Exp, on_numbers(llvm.Exp))
lowerings.add(math.Exp2, on_numbers(llvm.Exp2))
lowerings.add(math.Floor, on_numbers(llvm.FFloor))
lowerings.add(math.Fma, on_numbers(llvm.FMA))
lowerings.add(math.FPowI, on_numbers(llvm.PowI))
lowerings.add(math.Log, on_numbers(llvm.Log))
lowerings.add(math.Log10, on_numbers(llvm.Log10))
lowerings.add(math.Log2, on_numbers(llvm.Log2))
lowerings.add(math.PowF, on_numbers(llvm.Pow))
lowerings.add(math.Round, on_numbers(llvm.Round))
lowerings.add(math.RoundEven, on_numbers(llvm.RoundEven))
lowerings.add(math.Sin, on_numbers(llvm.Sin))
lowerings.add(math.Sinh, on_numbers(llvm.Sinh))
lowerings.add(math.Sqrt, on_numbers(llvm.Sqrt))
lowerings.add(math.Tan, on_numbers(llvm.Tan))
lowerings.add(math.Tanh, on_numbers(llvm.Tanh))
lowerings.add(math.Trunc, on_numbers(llvm.FTrunc))

# These have a flag that would make them poison for one operand.
_TOTAL_INTRINSICS: dict[type[Operation], Callable[[Value, bool], Operation]] = {
    math.AbsI: llvm.Abs,
    math.CountLeadingZeros: llvm.CountLeadingZeros,
    math.CountTrailingZeros: llvm.CountTrailingZeros,
}
_FLOAT_CLASSES: dict[type[Operation], int] = {math.IsNaN: 0b11, math.IsFinite: 0b111111000}


@lowerings.on(*_TOTAL_INTRINSICS)
def lower_to_total_intrinsic(op: math.IntUnary, new: Converter) -> Replacement:
    kind = _TOTAL_INTRINSICS[type(op)]
    return unrolled(
        new, new.type(op.type), [new[op.operand]], lambda _, row: new.emit(kind(row[0], False))
    )


@lowerings.on(*_FLOAT_CLASSES)
def lower_classification(op: math.Classification, new: Converter) -> Replacement:
    if has_emulated_floats(op):
        return None
    mask = _FLOAT_CLASSES[type(op)]

    def classify(type: Type, operands: Sequence[Value]) -> Value:
        return new.emit(llvm.IsFPClass(operands[0], mask, type=type))

    return unrolled(new, new.type(op.type), [new[op.operand]], classify)


@lowerings.on(math.ExpM1, math.Log1p, math.Rsqrt)
def lower_by_formula(op: arith.FloatUnary, new: Converter) -> Replacement:
    """exp(x) - 1, log(1 + x) and 1 / sqrt(x)."""
    is_log = isinstance(op, math.Log1p)
    if has_emulated_floats(op) or (
        is_log and not options_of(new, ConvertMathToLLVM).approximate_log1p
    ):
        return None
    attrs = carried_attrs(op)

    def apply(kind: type[Op], *operands: Value) -> Value:
        return new.emit(kind.create(operands, (operands[0].type,), attrs))

    def compute(type: Type, operands: Sequence[Value]) -> Value:
        x, one = operands[0], splat_constant(new, 1.0, type)
        if is_log:
            return apply(llvm.Log, apply(llvm.FAdd, one, x))
        if isinstance(op, math.ExpM1):
            return apply(llvm.FSub, apply(llvm.Exp, x), one)
        return apply(llvm.FDiv, one, apply(llvm.Sqrt, x))

    return unrolled(new, new.type(op.type), [new[op.operand]], compute)


@lowerings.on(math.Sincos)
def lower_sincos(op: math.Sincos, new: Converter) -> Replacement:
    if has_emulated_floats(op) or op.operand.type.rank > 1:
        return None
    pair_type = llvm.StructType(tuple(new.types(op.types)))
    pair = new.emit(llvm.Sincos.create([new[op.operand]], [pair_type], carried_attrs(op)))
    return [new.emit(llvm.ExtractValue(pair, (position,))) for position in (0, 1)]


class ConvertMathToLLVM(LowerToLLVM, name="convert-math-to-llvm", consumes="math", produces="llvm"):
    """Lower math ops to intrinsics."""

    display_name = "ConvertMathToLLVMPass"
    approximate_log1p: bool = option(default=True, help="Lower log1p(x) as log(1 + x).")
    lowerings = lowerings
