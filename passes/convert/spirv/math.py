"""--convert-math-to-spirv: GLSL's functions for shaders, and OpenCL's for kernels."""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.ir import I32, IntegerType, Operation, Value, VectorType
from pyopt.passes.convert.spirv.base import LowerToSpirv, constant, emit, has
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()
in_kernels = PatternSet()  # what MLIR leaves in a function, and refuses in a kernel


class ConvertMathToSPIRVPass(LowerToSpirv, name="convert-math-to-spirv"):
    """Turn the math functions that the target has into SPIR-V."""

    lowerings = lowerings


_ALIKE = "acos acosh asin asinh atan atanh ceil cos cosh exp floor fma log sin sinh sqrt tan tanh"
_SAME = {
    **{f"math.{name}": f"GL.{name.title()} CL.{name}" for name in _ALIKE.split()},
    "math.absf": "GL.FAbs CL.fabs",
    "math.absi": "GL.SAbs CL.s_abs",
    "math.roundeven": "GL.RoundEven CL.rint",
    "math.rsqrt": "GL.InverseSqrt CL.rsqrt",
    "math.atan2": "CL.atan2",
    "math.erf": "CL.erf",
    "math.isinf": "IsInf",
    "math.isnan": "IsNan",
    "math.isfinite": "IsFinite",
}
_INVERSE_LOGS = {"math.log2": 1.4426950408889634, "math.log10": 0.4342944819032518}


def _operands(op: Operation, new: Converter) -> list[Value]:
    values = new.all(op.operands)
    new.require(spirv.scalars.accepts(values[0].type) and not op.attr("roundingmode"))
    return values


@lowerings.on(*_SAME)
def lower_function(op: Operation, new: Converter) -> Replacement:
    return emit(new, _SAME[op.name], *_operands(op, new))


@lowerings.on("math.log1p")
def lower_log1p(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    return emit(new, _SAME["math.log"], emit(new, "FAdd", constant(new, 1, x.type), x))


@lowerings.on("math.expm1")
def lower_expm1(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    return emit(new, "FSub", emit(new, _SAME["math.exp"], x), constant(new, 1, x.type))


@lowerings.on(*_INVERSE_LOGS)
def lower_logarithm(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    factor = constant(new, _INVERSE_LOGS[op.name], x.type)
    return emit(new, "FMul", emit(new, _SAME["math.log"], x), factor)


def _with_sign(new: Converter, size: Value, sign: Value) -> Value:
    scalar = IntegerType(size.type.element_type.width)
    type, top = size.type.with_element_type(scalar), 1 << scalar.width - 1
    masks = [constant(new, mask, scalar) for mask in (top, top - 1)]
    if isinstance(type, VectorType):
        masks = [emit(new, "CompositeConstruct", [m] * type.num_elements, type=type) for m in masks]
    bits = [emit(new, "Bitcast", value, type=type) for value in (size, sign)]
    parts = [emit(new, "BitwiseAnd", *pair) for pair in zip(bits, reversed(masks))]
    return emit(new, "Bitcast", emit(new, "BitwiseOr", *parts), type=size.type)


@lowerings.on("math.copysign")
def lower_copysign(op: Operation, new: Converter) -> Replacement:
    return _with_sign(new, *_operands(op, new))


@lowerings.on("math.round")
def lower_round(op: Operation, new: Converter) -> Replacement:
    """GLSL does not say which way a half goes."""
    (x,) = _operands(op, new)
    if not has(new, "Shader"):
        return emit(new, "CL.round", x)
    zero, one, half = [constant(new, number, x.type) for number in (0, 1, 0.5)]
    size = emit(new, "GL.FAbs", x)
    whole = emit(new, "GL.Floor", size)
    goes_up = emit(new, "FOrdGreaterThanEqual", emit(new, "FSub", size, whole), half)
    return _with_sign(new, emit(new, "FAdd", whole, emit(new, "Select", goes_up, one, zero)), x)


@lowerings.on("math.powf")
def lower_power(op: Operation, new: Converter) -> Replacement:
    """GLSL's is undefined for a negative base."""
    x, y = _operands(op, new)
    if not has(new, "Shader"):
        return emit(new, "CL.pow", x, y)
    zero = constant(new, 0, x.type)
    is_negative = emit(new, "FOrdLessThan", x, zero)
    fraction = emit(new, "FRem", y, constant(new, 1, x.type))
    is_nan = emit(new, "LogicalAnd", emit(new, "FOrdNotEqual", fraction, zero), is_negative)
    size = emit(new, "GL.FAbs", emit(new, "Select", is_nan, constant(new, float("nan"), x.type), x))
    whole = emit(new, "ConvertFToS", y, type=x.type.with_element_type(I32))
    one = constant(new, 1, whole.type)
    is_odd = emit(new, "IEqual", emit(new, "BitwiseAnd", whole, one), one)
    power = emit(new, "GL.Pow", size, y)
    negated = emit(new, "FNegate", power)
    return emit(new, "Select", emit(new, "LogicalAnd", is_negative, is_odd), negated, power)


@lowerings.on("math.ctlz")
def lower_leading_zeros(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    new.require(op.type.element_type is I32)
    one, last, width = [constant(new, number, x.type) for number in (1, 31, 32)]
    count = emit(new, "ISub", last, emit(new, "GL.FindUMsb", x))
    of_small = emit(new, "ISub", width, x)  # some drivers get FindUMsb of 0 wrong
    return emit(new, "Select", emit(new, "ULessThanEqual", x, one), of_small, count)


@in_kernels.on("math.exp2")
def lower_exp2(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    if has(new, "Shader"):
        return emit(new, "GL.Exp2", x)
    return emit(new, "CL.pow", constant(new, 2, x.type), x)


@in_kernels.on("math.trunc")
def lower_trunc(op: Operation, new: Converter) -> Replacement:
    (x,) = _operands(op, new)
    is_negative = emit(new, "FOrdLessThan", x, constant(new, 0, x.type))
    up, down = [emit(new, _SAME[name], x) for name in ("math.ceil", "math.floor")]
    return emit(new, "Select", is_negative, up, down)


@in_kernels.on("math.clampf")
def lower_clamp(op: Operation, new: Converter) -> Replacement:
    x, low, high = _operands(op, new)
    return emit(new, "GL.FMin CL.fmin", emit(new, "GL.FMax CL.fmax", x, low), high)


@in_kernels.on("math.ctpop", "math.cttz")
def lower_bit_count(op: Operation, new: Converter) -> Replacement:
    """Vulkan counts only in 32 bits. The trailing zeros are the ones of ~x & (x - 1)."""
    (x,) = _operands(op, new)
    new.require(op.type.element_type is I32)
    if op.name == "math.cttz":
        below = emit(new, "ISub", x, constant(new, 1, x.type))
        x = emit(new, "BitwiseAnd", emit(new, "Not", x), below)
    return emit(new, "BitCount", x)
