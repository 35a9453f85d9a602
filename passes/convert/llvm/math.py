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
    lower_one_to_one,
    splat_constant,
    unrolled,
)
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()

_INTRINSICS: dict[type[Operation], type[Op]] = {
    math.AbsF: llvm.FAbs,
    math.Acos: llvm.ACos,
    math.Asin: llvm.ASin,
    math.Atan: llvm.ATan,
    math.Atan2: llvm.ATan2,
    math.Ceil: llvm.FCeil,
    math.CopySign: llvm.CopySign,
    math.Cos: llvm.Cos,
    math.Cosh: llvm.Cosh,
    math.CtPop: llvm.CtPop,
    math.Exp: llvm.Exp,
    math.Exp2: llvm.Exp2,
    math.Floor: llvm.FFloor,
    math.Fma: llvm.FMA,
    math.FPowI: llvm.PowI,
    math.Log: llvm.Log,
    math.Log10: llvm.Log10,
    math.Log2: llvm.Log2,
    math.PowF: llvm.Pow,
    math.Round: llvm.Round,
    math.RoundEven: llvm.RoundEven,
    math.Sin: llvm.Sin,
    math.Sinh: llvm.Sinh,
    math.Sqrt: llvm.Sqrt,
    math.Tan: llvm.Tan,
    math.Tanh: llvm.Tanh,
    math.Trunc: llvm.FTrunc,
}
# These have a flag that would make them poison for one operand.
_TOTAL_INTRINSICS: dict[type[Operation], Callable[[Value, bool], Operation]] = {
    math.AbsI: llvm.Abs,
    math.CountLeadingZeros: llvm.CountLeadingZeros,
    math.CountTrailingZeros: llvm.CountTrailingZeros,
}
_FLOAT_CLASSES: dict[type[Operation], int] = {math.IsNaN: 0b11, math.IsFinite: 0b111111000}


@lowerings.on(*_INTRINSICS)
def lower_to_intrinsic(op: Operation, new: Converter) -> Replacement:
    if has_emulated_floats(op):
        return None
    return lower_one_to_one(_INTRINSICS[type(op)], op, new)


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
