"""--convert-arith-to-spirv and --convert-ub-to-spirv."""

from __future__ import annotations

from pyopt.dialects import arith, spirv, ub
from pyopt.hints import Any
from pyopt.ir import (
    F32,
    I1,
    I32,
    INDEX,
    UNIT,
    Attribute,
    DenseElementsAttr,
    Float,
    FloatAttr,
    FloatType,
    IntegerAttr,
    Operation,
    TensorType,
    Type,
    Value,
    VectorType,
    signed,
)
from pyopt.passes.convert.spirv.base import (
    Emulating,
    Kind,
    Kinds,
    LowerToSpirv,
    constant,
    emit,
    extract,
    from_boolean,
    has,
)
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()
poison = PatternSet()


class ConvertArithToSPIRVPass(Emulating, name="convert-arith-to-spirv"):
    """Turn arithmetic into SPIR-V."""

    lowerings = lowerings
    illegal = ("arith",)


class UBToSPIRVConversionPass(LowerToSpirv, name="convert-ub-to-spirv"):
    """Turn poison into undefined values of SPIR-V."""

    lowerings = poison
    folds_casts = True


@poison.on(ub.Poison)
def lower_poison(op: Operation, new: Converter) -> Replacement:
    return emit(new, spirv.Undef, type=new.type(op.type))


def _restated(new: Converter, number: Any, old: Type, type: Type) -> Any:
    """`number` as an element of `type`, which must hold it exactly."""
    if old is type:
        return number
    if not isinstance(number, Float):
        width = 64 if old is INDEX else old.width
        number = signed(number, width)
        new.require(-(2 ** (type.width - 1)) <= number < 2**type.width)
        return signed(number, type.width)
    if not isinstance(type, FloatType):
        return signed(number.bits, type.width)
    new.require(type is F32)
    return type.format.from_python(float(number))


@lowerings.on(arith.Constant)
def lower_constant(op: arith.Constant, new: Converter) -> Replacement:
    old, value = op.type.element_type, op.attr("value")
    is_single = isinstance(op.type, TensorType) and op.type.num_elements == 1
    type = new.type(old if is_single else op.type)
    scalar = spirv.member_type(type, 0)
    made: Attribute
    if spirv.is_scalar(type) and op.result.const is not None:
        number = _restated(new, op.result.const, old, type)
        made = FloatAttr(number, type) if isinstance(number, Float) else IntegerAttr(number, type)
    elif isinstance(value, DenseElementsAttr) and op.type.num_elements > 1:
        shape = type if isinstance(type, VectorType) else TensorType([op.type.num_elements], scalar)
        if old is scalar:
            made = value.reshaped(shape)
        elif value.is_splat:
            made = DenseElementsAttr.splat(shape, _restated(new, value.element(0), old, scalar))
        else:
            numbers = [_restated(new, number, old, scalar) for number in value.values()]
            made = DenseElementsAttr.from_values(shape, numbers)
    else:
        return None
    return emit(new, spirv.Constant, made, type=type)


def _is_boolean(type: Type) -> bool:
    return type.element_type is I1


def _operands(op: Operation, new: Converter) -> list[Value]:
    values = new.all(op.operands)
    new.require(all(spirv.scalars.accepts(value.type) for value in values))
    return values


def _refuse_emulation(op: Operation, new: Converter, type: Type) -> None:
    """The bits above an emulated integer are not zero, so it cannot be read as unsigned."""
    scalar = type.element_type
    if scalar is not INDEX and new.type(scalar).width != scalar.width:
        raise op.plain_error("bitwidth emulation is not implemented yet on unsigned op")


_SAME: Kinds = {
    arith.AddI: spirv.IAdd,
    arith.SubI: spirv.ISub,
    arith.MulI: spirv.IMul,
    arith.DivSI: spirv.SDiv,
    arith.DivUI: spirv.UDiv,
    arith.RemUI: spirv.UMod,
    arith.AndI: spirv.BitwiseAnd,
    arith.OrI: spirv.BitwiseOr,
    arith.XOrI: spirv.BitwiseXor,
    arith.ShLI: spirv.ShiftLeftLogical,
    arith.ShRUI: spirv.ShiftRightLogical,
    arith.ShRSI: spirv.ShiftRightArithmetic,
    arith.MaxSI: spirv.GLSMax,
    arith.MaxUI: spirv.GLUMax,
    arith.MinSI: spirv.GLSMin,
    arith.MinUI: spirv.GLUMin,
    arith.NegF: spirv.FNegate,
    arith.AddF: spirv.FAdd,
    arith.SubF: spirv.FSub,
    arith.MulF: spirv.FMul,
    arith.DivF: spirv.FDiv,
    arith.RemF: spirv.FRem,
}
_LOGICAL: Kinds = {
    arith.AndI: spirv.LogicalAnd,
    arith.OrI: spirv.LogicalOr,
    arith.XOrI: spirv.LogicalNotEqual,
}
_UNSIGNED = (arith.DivUI, arith.RemUI, arith.ShRUI, arith.MaxUI, arith.MinUI)
_WRAPS = {"nsw": "no_signed_wrap", "nuw": "no_unsigned_wrap"}


def _counterpart(new: Converter, kind: type[Operation], type: Type) -> Kind:
    kinds = _LOGICAL if _is_boolean(type) else _SAME
    new.require(kind in kinds)
    return kinds[kind]


@lowerings.on(*_SAME)
def lower_elementwise(op: Operation, new: Converter) -> Replacement:
    kind = _counterpart(new, type(op), op.type)
    new.require(arith.other_rounding(op) is None)
    if isinstance(op, _UNSIGNED):
        _refuse_emulation(op, new, op.type)
    flags = getattr(op, "overflow", ()) if has(new, "SPV_KHR_no_integer_wrap_decoration") else ()
    return emit(new, kind, *_operands(op, new), attrs={_WRAPS[f]: UNIT for f in flags})


@lowerings.on(arith.Select)
def lower_select(op: Operation, new: Converter) -> Replacement:
    return emit(new, spirv.Select, *new.all(op.operands))


@lowerings.on(arith.RemSI)
def lower_signed_remainder(op: Operation, new: Converter) -> Replacement:
    """Vulkan leaves SRem undefined for negative operands."""
    lhs, rhs = _operands(op, new)
    sizes = [emit(new, spirv.GLSAbs, value) for value in (lhs, rhs)]
    rest = emit(new, spirv.UMod, *sizes)
    is_positive = emit(new, spirv.IEqual, lhs, sizes[0])
    return emit(new, spirv.Select, is_positive, rest, emit(new, spirv.SNegate, rest))


def combine(
    new: Converter, kind: type[Operation], lhs: Value, rhs: Value, may_be_nan: bool
) -> Value:
    """What that kind of op of arith makes of two converted values."""
    if kind in _SAME:
        return emit(new, _counterpart(new, kind, lhs.type), lhs, rhs)
    is_maximum = kind in (arith.MaximumF, arith.MaxNumF)
    chosen = emit(new, spirv.GLFMax if is_maximum else spirv.GLFMin, lhs, rhs)
    skips_nan = kind in (arith.MaxNumF, arith.MinNumF)
    if not may_be_nan or (skips_nan and not has(new, "Shader")):
        return chosen
    tests = [emit(new, spirv.IsNan, value) for value in (lhs, rhs)]
    for is_nan, value in zip(tests, (rhs, lhs) if skips_nan else (lhs, rhs)):
        chosen = emit(new, spirv.Select, is_nan, value, chosen)
    return chosen


@lowerings.on(arith.MaximumF, arith.MinimumF, arith.MaxNumF, arith.MinNumF)
def lower_extremum(op: arith.FloatBinary, new: Converter) -> Replacement:
    lhs, rhs = _operands(op, new)
    return combine(new, type(op), lhs, rhs, "nnan" not in op.fastmath)


_EXTENDED: Kinds = {
    arith.AddUIExtended: spirv.IAddCarry,
    arith.MulSIExtended: spirv.SMulExtended,
    arith.MulUIExtended: spirv.UMulExtended,
}


@lowerings.on(*_EXTENDED)
def lower_extended(op: Operation, new: Converter) -> Replacement:
    lhs, rhs = _operands(op, new)
    _refuse_emulation(op, new, op.types[0])
    both = emit(new, _EXTENDED[type(op)], lhs, rhs, type=spirv.StructType([lhs.type, lhs.type]))
    low, high = extract(new, both, 0), extract(new, both, 1)
    if isinstance(op, arith.AddUIExtended):
        high = emit(new, spirv.IEqual, high, constant(new, 1, high.type))
    return [low, high]


INTEGER_COMPARISONS = {
    "eq": spirv.IEqual,
    "ne": spirv.INotEqual,
    "slt": spirv.SLessThan,
    "sle": spirv.SLessThanEqual,
    "sgt": spirv.SGreaterThan,
    "sge": spirv.SGreaterThanEqual,
    "ult": spirv.ULessThan,
    "ule": spirv.ULessThanEqual,
    "ugt": spirv.UGreaterThan,
    "uge": spirv.UGreaterThanEqual,
}
_FLOAT_COMPARISONS = {
    "oeq": spirv.FOrdEqual,
    "one": spirv.FOrdNotEqual,
    "olt": spirv.FOrdLessThan,
    "ole": spirv.FOrdLessThanEqual,
    "ogt": spirv.FOrdGreaterThan,
    "oge": spirv.FOrdGreaterThanEqual,
    "ueq": spirv.FUnordEqual,
    "une": spirv.FUnordNotEqual,
    "ult": spirv.FUnordLessThan,
    "ule": spirv.FUnordLessThanEqual,
    "ugt": spirv.FUnordGreaterThan,
    "uge": spirv.FUnordGreaterThanEqual,
}


@lowerings.on(arith.CmpI)
def lower_integer_comparison(op: arith.CmpI, new: Converter) -> Replacement:
    values = _operands(op, new)
    if _is_boolean(op.lhs.type):
        if op.predicate in ("eq", "ne"):
            kind = spirv.LogicalEqual if op.predicate == "eq" else spirv.LogicalNotEqual
            return emit(new, kind, *values)
        new.require(op.predicate.startswith("u"))
        values = [from_boolean(new, v, v.type.with_element_type(I32)) for v in values]
    elif op.predicate.startswith("u"):
        _refuse_emulation(op, new, op.lhs.type)
    return emit(new, INTEGER_COMPARISONS[op.predicate], *values)


@lowerings.on(arith.CmpF)
def lower_float_comparison(op: arith.CmpF, new: Converter) -> Replacement:
    values, is_ordered = _operands(op, new), op.predicate == "ord"
    if op.predicate in _FLOAT_COMPARISONS:
        return emit(new, _FLOAT_COMPARISONS[op.predicate], *values)
    new.require(op.predicate in ("ord", "uno"))
    if has(new, "Kernel"):
        return emit(new, spirv.Ordered if is_ordered else spirv.Unordered, *values)
    if "nnan" in op.fastmath:
        return constant(new, is_ordered, new.type(op.type))
    either = emit(new, spirv.LogicalOr, *[emit(new, spirv.IsNan, value) for value in values])
    return emit(new, spirv.LogicalNot, either) if is_ordered else either


_CASTS: Kinds = {
    arith.ExtUI: spirv.UConvert,
    arith.ExtSI: spirv.SConvert,
    arith.TruncI: spirv.SConvert,
    arith.ExtF: spirv.FConvert,
    arith.TruncF: spirv.FConvert,
    arith.UIToFP: spirv.ConvertUToF,
    arith.SIToFP: spirv.ConvertSToF,
    arith.FPToUI: spirv.ConvertFToU,
    arith.FPToSI: spirv.ConvertFToS,
    arith.IndexCast: spirv.SConvert,
    arith.IndexCastUI: spirv.UConvert,
    arith.Bitcast: spirv.Bitcast,
}
_ROUNDINGS = {"to_nearest_even": "RTE", "toward_zero": "RTZ", "upward": "RTP", "downward": "RTN"}


@lowerings.on(*_CASTS)
def lower_cast(op: Operation, new: Converter) -> Replacement:
    kind, value, type = _CASTS[op.__class__], new[op.operands[0]], new.type(op.type)
    if value.type is type and isinstance(op, arith.IndexCast | arith.IndexCastUI):
        return value
    new.require(spirv.scalars.accepts(value.type))
    if _is_boolean(value.type):
        if kind not in (spirv.SConvert, spirv.ConvertSToF):
            return from_boolean(new, value, type)
        return emit(new, spirv.Select, value, constant(new, -1, type), constant(new, 0, type))
    if _is_boolean(type):
        new.require(spirv.integers.accepts(value.type))
        one = constant(new, 1, value.type)
        lowest = emit(new, spirv.BitwiseAnd, value, one)
        return from_boolean(new, emit(new, spirv.IEqual, lowest, one), type)
    if value.type is type:
        return _cast_within_word(op, new, value)
    if isinstance(op, arith.Bitcast):
        new.require(type.element_type.width == op.type.element_type.width)
        new.require(value.type.element_type.width == type.element_type.width)
    attrs = {}
    if mode := getattr(op, "roundingmode", None):
        new.require(mode in _ROUNDINGS)
        attrs["fp_rounding_mode"] = spirv.enums.rounding_mode.to_attribute(_ROUNDINGS[mode])
    return emit(new, kind, value, type=type, attrs=attrs)


def _cast_within_word(op: Operation, new: Converter, value: Value) -> Value:
    """A cast between types that the target holds in the same one."""
    source, type = op.operands[0].type.element_type, value.type
    if isinstance(op, arith.ExtSI):
        spare = constant(new, type.element_type.width - source.width, type)
        raised = emit(new, spirv.ShiftLeftLogical, value, spare)
        return emit(new, spirv.ShiftRightArithmetic, raised, spare)
    if isinstance(op, arith.ExtUI | arith.TruncI):
        width = min(source.width, op.type.element_type.width)
        return emit(new, spirv.BitwiseAnd, value, constant(new, 2**width - 1, type))
    return value
