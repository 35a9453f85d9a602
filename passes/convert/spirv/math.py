"""--convert-math-to-spirv: GLSL's functions for shaders, and OpenCL's for kernels."""

from __future__ import annotations

from pyopt.dialects import math, spirv
from pyopt.ir import I32, IntegerType, Operation, Value, VectorType
from pyopt.passes.convert.spirv.base import Kinds, LowerToSpirv, constant, emit, has
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()
in_kernels = PatternSet()  # what MLIR leaves in a function, and refuses in a kernel


class ConvertMathToSPIRVPass(LowerToSpirv, name="convert-math-to-spirv"):
    """Turn the math functions that the target has into SPIR-V."""

    lowerings = lowerings


_SAME: Kinds = {
    math.Acos: spirv.GLAcos,
    math.Acosh: spirv.GLAcosh,
    math.Asin: spirv.GLAsin,
    math.Asinh: spirv.GLAsinh,
    math.Atan: spirv.GLAtan,
    math.Atanh: spirv.GLAtanh,
    math.Ceil: spirv.GLCeil,
    math.Cos: spirv.GLCos,
    math.Cosh: spirv.GLCosh,
    math.Exp: spirv.GLExp,
    math.Floor: spirv.GLFloor,
    math.Fma: spirv.GLFma,
    math.Log: spirv.GLLog,
    math.Sin: spirv.GLSin,
    math.Sinh: spirv.GLSinh,
    math.Sqrt: spirv.GLSqrt,
    math.Tan: spirv.GLTan,
    math.Tanh: spirv.GLTanh,
    math.AbsF: spirv.GLFAbs,
    math.AbsI: spirv.GLSAbs,
    math.RoundEven: spirv.GLRoundEven,
    math.Rsqrt: spirv.GLInverseSqrt,
    math.Atan2: spirv.CLAtan2,
    math.Erf: spirv.CLErf,
    math.IsInf: spirv.IsInf,
    math.IsNaN: spirv.IsNan,
    math.IsFinite: spirv.IsFinite,
}
_INVERSE_LOGS: dict[type[Operation], float] = {
    math.Log2: 1.4426950408889634,
    math.Log10: 0.4342944819032518,
}


def _operands(op: Operation, new: Converter) -> list[Value]:
    values = new.all(op.operands)
    new.require(spirv.scalars.accepts(values[0].type) and not op.attr("roundingmode"))
    return values


@lowerings.on(*_SAME)
def lower_function(op: Operation, new: Converter) -> Replacement:
    return emit(new, _SAME[type(op)], *_operands(op, new))


@lowerings.on(math.Log1p)
def lower_log1p(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    return emit(new, spirv.GLLog, emit(new, spirv.FAdd, constant(new, 1, x.type), x))


@lowerings.on(math.ExpM1)
def lower_expm1(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    return emit(new, spirv.FSub, emit(new, spirv.GLExp, x), constant(new, 1, x.type))


@lowerings.on(*_INVERSE_LOGS)
def lower_logarithm(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    factor = constant(new, _INVERSE_LOGS[type(op)], x.type)
    return emit(new, spirv.FMul, emit(new, spirv.GLLog, x), factor)


def _with_sign(new: Converter, size: Value, sign: Value) -> Value:
    scalar = IntegerType(size.type.element_type.width)
    type, top = size.type.with_element_type(scalar), 1 << scalar.width - 1
    masks = [constant(new, mask, scalar) for mask in (top, top - 1)]
    if isinstance(type, VectorType):
        masks = [
            emit(new, spirv.CompositeConstruct, [m] * type.num_elements, type=type) for m in masks
        ]
    bits = [emit(new, spirv.Bitcast, value, type=type) for value in (size, sign)]
    parts = [emit(new, spirv.BitwiseAnd, *pair) for pair in zip(bits, reversed(masks))]
    return emit(new, spirv.Bitcast, emit(new, spirv.BitwiseOr, *parts), type=size.type)


@lowerings.on(math.CopySign)
def lower_copysign(op: Operation, new: Converter) -> Replacement:
    return _with_sign(new, *_operands(op, new))


@lowerings.on(math.Round)
def lower_round(op: Operation, new: Converter) -> Replacement:
    """GLSL does not say which way a half goes."""
    (x,) = _operands(op, new)
    if not has(new, "Shader"):
        return emit(new, spirv.CLRound, x)
    zero, one, half = [constant(new, number, x.type) for number in (0, 1, 0.5)]
    size = emit(new, spirv.GLFAbs, x)
    whole = emit(new, spirv.GLFloor, size)
    goes_up = emit(new, spirv.FOrdGreaterThanEqual, emit(new, spirv.FSub, size, whole), half)
    rounded = emit(new, spirv.FAdd, whole, emit(new, spirv.Select, goes_up, one, zero))
    return _with_sign(new, rounded, x)


@lowerings.on(math.PowF)
def lower_power(op: Operation, new: Converter) -> Replacement:
    """GLSL's is undefined for a negative base."""
    x, y = _operands(op, new)
    if not has(new, "Shader"):
        return emit(new, spirv.CLPow, x, y)
    zero = constant(new, 0, x.type)
    is_negative = emit(new, spirv.FOrdLessThan, x, zero)
    fraction = emit(new, spirv.FRem, y, constant(new, 1, x.type))
    is_nan = emit(new, spirv.LogicalAnd, emit(new, spirv.FOrdNotEqual, fraction, zero), is_negative)
    base = emit(new, spirv.Select, is_nan, constant(new, float("nan"), x.type), x)
    size = emit(new, spirv.GLFAbs, base)
    whole = emit(new, spirv.ConvertFToS, y, type=x.type.with_element_type(I32))
    one = constant(new, 1, whole.type)
    is_odd = emit(new, spirv.IEqual, emit(new, spirv.BitwiseAnd, whole, one), one)
    power = emit(new, spirv.GLPow, size, y)
    negated = emit(new, spirv.FNegate, power)
    return emit(new, spirv.Select, emit(new, spirv.LogicalAnd, is_negative, is_odd), negated, power)


@lowerings.on(math.CountLeadingZeros)
def lower_leading_zeros(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    new.require(op.type.element_type is I32)
    one, last, width = [constant(new, number, x.type) for number in (1, 31, 32)]
    count = emit(new, spirv.ISub, last, emit(new, spirv.GLFindUMsb, x))
    of_small = emit(new, spirv.ISub, width, x)  # some drivers get FindUMsb of 0 wrong
    return emit(new, spirv.Select, emit(new, spirv.ULessThanEqual, x, one), of_small, count)


@in_kernels.on(math.Exp2)
def lower_exp2(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    if has(new, "Shader"):
        return emit(new, spirv.GLExp2, x)
    return emit(new, spirv.CLPow, constant(new, 2, x.type), x)


@in_kernels.on(math.Trunc)
def lower_trunc(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    is_negative = emit(new, spirv.FOrdLessThan, x, constant(new, 0, x.type))
    up, down = emit(new, spirv.GLCeil, x), emit(new, spirv.GLFloor, x)
    return emit(new, spirv.Select, is_negative, up, down)


@in_kernels.on(math.ClampF)
def lower_clamp(op: Operation, new: Converter) -> Replacement:
    x, low, high = _operands(op, new)
    return emit(new, spirv.GLFMin, emit(new, spirv.GLFMax, x, low), high)


@in_kernels.on(math.CtPop, math.CountTrailingZeros)
def lower_bit_count(op: Operation, new: Converter) -> Replacement:
    """Vulkan counts only in 32 bits. The trailing zeros are the ones of ~x & (x - 1)."""
    (x,) = _operands(op, new)
    new.require(op.type.element_type is I32)
    if isinstance(op, math.CountTrailingZeros):
        below = emit(new, spirv.ISub, x, constant(new, 1, x.type))
        x = emit(new, spirv.BitwiseAnd, emit(new, spirv.Not, x), below)
    return emit(new, spirv.BitCount, x)
