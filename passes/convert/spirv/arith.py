"""--convert-arith-to-spirv and --convert-ub-to-spirv."""

from __future__ import annotations

from pyopt.dialects import arith, spirv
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


@poison.on("ub.poison")
def lower_poison(op: Operation, new: Converter) -> Replacement:
    return emit(new, "Undef", type=new.type(op.type))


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
    return emit(new, "Constant", made, type=type)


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


_SAME = {
    "arith.addi": "IAdd",
    "arith.subi": "ISub",
    "arith.muli": "IMul",
    "arith.divsi": "SDiv",
    "arith.divui": "UDiv",
    "arith.remui": "UMod",
    "arith.andi": "BitwiseAnd",
    "arith.ori": "BitwiseOr",
    "arith.xori": "BitwiseXor",
    "arith.shli": "ShiftLeftLogical",
    "arith.shrui": "ShiftRightLogical",
    "arith.shrsi": "ShiftRightArithmetic",
    "arith.maxsi": "GL.SMax CL.s_max",
    "arith.maxui": "GL.UMax CL.u_max",
    "arith.minsi": "GL.SMin CL.s_min",
    "arith.minui": "GL.UMin CL.u_min",
    "arith.negf": "FNegate",
    "arith.addf": "FAdd",
    "arith.subf": "FSub",
    "arith.mulf": "FMul",
    "arith.divf": "FDiv",
    "arith.remf": "FRem",
}
_LOGICAL = {"arith.andi": "LogicalAnd", "arith.ori": "LogicalOr", "arith.xori": "LogicalNotEqual"}
_UNSIGNED = ("arith.divui", "arith.remui", "arith.shrui", "arith.maxui", "arith.minui")
_WRAPS = {"nsw": "no_signed_wrap", "nuw": "no_unsigned_wrap"}


@lowerings.on(*_SAME)
def lower_elementwise(op: Operation, new: Converter) -> Replacement:
    names = _LOGICAL if _is_boolean(op.type) else _SAME
    new.require(op.name in names and arith.other_rounding(op) is None)
    if op.name in _UNSIGNED:
        _refuse_emulation(op, new, op.type)
    flags = getattr(op, "overflow", ()) if has(new, "SPV_KHR_no_integer_wrap_decoration") else ()
    return emit(new, names[op.name], *_operands(op, new), attrs={_WRAPS[f]: UNIT for f in flags})


@lowerings.on("arith.select")
def lower_select(op: Operation, new: Converter) -> Replacement:
    return emit(new, "Select", *new.all(op.operands))


@lowerings.on("arith.remsi")
def lower_signed_remainder(op: Operation, new: Converter) -> Replacement:
    """Vulkan leaves SRem undefined for negative operands."""
    lhs, rhs = _operands(op, new)
    sizes = [emit(new, "GL.SAbs CL.s_abs", value) for value in (lhs, rhs)]
    rest = emit(new, "UMod", *sizes)
    is_positive = emit(new, "IEqual", lhs, sizes[0])
    return emit(new, "Select", is_positive, rest, emit(new, "SNegate", rest))


def combine(new: Converter, kind: str, lhs: Value, rhs: Value, may_be_nan: bool) -> Value:
    """What the op of arith called `kind` makes of two converted values."""
    if kind in _SAME:
        names = _LOGICAL if _is_boolean(lhs.type) else _SAME
        new.require(kind in names)
        return emit(new, names[kind], lhs, rhs)
    chosen = emit(new, "GL.FMax CL.fmax" if "max" in kind else "GL.FMin CL.fmin", lhs, rhs)
    skips_nan = kind.endswith("numf")
    if not may_be_nan or (skips_nan and not has(new, "Shader")):
        return chosen
    tests = [emit(new, "IsNan", value) for value in (lhs, rhs)]
    for is_nan, value in zip(tests, (rhs, lhs) if skips_nan else (lhs, rhs)):
        chosen = emit(new, "Select", is_nan, value, chosen)
    return chosen


@lowerings.on("arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf")
def lower_extremum(op: arith.FloatBinary, new: Converter) -> Replacement:
    lhs, rhs = _operands(op, new)
    return combine(new, op.name, lhs, rhs, "nnan" not in op.fastmath)


@lowerings.on("arith.addui_extended", "arith.mulsi_extended", "arith.mului_extended")
def lower_extended(op: Operation, new: Converter) -> Replacement:
    lhs, rhs = _operands(op, new)
    _refuse_emulation(op, new, op.types[0])
    name = (
        "IAddCarry" if "add" in op.name else "SMulExtended" if "si" in op.name else "UMulExtended"
    )
    both = emit(new, name, lhs, rhs, type=spirv.StructType([lhs.type, lhs.type]))
    low, high = extract(new, both, 0), extract(new, both, 1)
    if name == "IAddCarry":
        high = emit(new, "IEqual", high, constant(new, 1, high.type))
    return [low, high]


_RELATIONS = {
    "eq": "Equal",
    "ne": "NotEqual",
    "lt": "LessThan",
    "le": "LessThanEqual",
    "gt": "GreaterThan",
    "ge": "GreaterThanEqual",
}


def integer_comparison(predicate: str) -> str:
    return (predicate[:-2].upper() or "I") + _RELATIONS[predicate[-2:]]


@lowerings.on(arith.CmpI)
def lower_integer_comparison(op: arith.CmpI, new: Converter) -> Replacement:
    values = _operands(op, new)
    if _is_boolean(op.lhs.type):
        if op.predicate in _RELATIONS:
            return emit(new, f"Logical{_RELATIONS[op.predicate]}", *values)
        new.require(op.predicate.startswith("u"))
        values = [from_boolean(new, v, v.type.with_element_type(I32)) for v in values]
    elif op.predicate.startswith("u"):
        _refuse_emulation(op, new, op.lhs.type)
    return emit(new, integer_comparison(op.predicate), *values)


@lowerings.on(arith.CmpF)
def lower_float_comparison(op: arith.CmpF, new: Converter) -> Replacement:
    values, is_ordered = _operands(op, new), op.predicate.startswith("o")
    if op.predicate[1:] in _RELATIONS:
        order = "FOrd" if is_ordered else "FUnord"
        return emit(new, order + _RELATIONS[op.predicate[1:]], *values)
    new.require(op.predicate in ("ord", "uno"))
    if has(new, "Kernel"):
        return emit(new, "Ordered" if is_ordered else "Unordered", *values)
    if "nnan" in op.fastmath:
        return constant(new, is_ordered, new.type(op.type))
    either = emit(new, "LogicalOr", *[emit(new, "IsNan", value) for value in values])
    return emit(new, "LogicalNot", either) if is_ordered else either


_CASTS = {
    "arith.extui": "UConvert",
    "arith.extsi": "SConvert",
    "arith.trunci": "SConvert",
    "arith.extf": "FConvert",
    "arith.truncf": "FConvert",
    "arith.uitofp": "ConvertUToF",
    "arith.sitofp": "ConvertSToF",
    "arith.fptoui": "ConvertFToU",
    "arith.fptosi": "ConvertFToS",
    "arith.index_cast": "SConvert",
    "arith.index_castui": "UConvert",
    "arith.bitcast": "Bitcast",
}
_ROUNDINGS = {"to_nearest_even": "RTE", "toward_zero": "RTZ", "upward": "RTP", "downward": "RTN"}


@lowerings.on(*_CASTS)
def lower_cast(op: Operation, new: Converter) -> Replacement:
    value, type = new[op.operands[0]], new.type(op.type)
    if value.type is type and "index" in op.name:
        return value
    new.require(spirv.scalars.accepts(value.type))
    if _is_boolean(value.type):
        if _CASTS[op.name] not in ("SConvert", "ConvertSToF"):
            return from_boolean(new, value, type)
        return emit(new, "Select", value, constant(new, -1, type), constant(new, 0, type))
    if _is_boolean(type):
        new.require(spirv.integers.accepts(value.type))
        one = constant(new, 1, value.type)
        return from_boolean(
            new, emit(new, "IEqual", emit(new, "BitwiseAnd", value, one), one), type
        )
    if value.type is type:
        return _cast_within_word(op, new, value)
    if op.name == "arith.bitcast":
        new.require(type.element_type.width == op.type.element_type.width)
        new.require(value.type.element_type.width == type.element_type.width)
    attrs = {}
    if mode := getattr(op, "roundingmode", None):
        new.require(mode in _ROUNDINGS)
        attrs["fp_rounding_mode"] = spirv.enums.rounding_mode.to_attribute(_ROUNDINGS[mode])
    return emit(new, _CASTS[op.name], value, type=type, attrs=attrs)


def _cast_within_word(op: Operation, new: Converter, value: Value) -> Value:
    """A cast between types that the target holds in the same one."""
    source, type = op.operands[0].type.element_type, value.type
    if op.name == "arith.extsi":
        spare = constant(new, type.element_type.width - source.width, type)
        return emit(new, "ShiftRightArithmetic", emit(new, "ShiftLeftLogical", value, spare), spare)
    if op.name in ("arith.extui", "arith.trunci"):
        width = min(source.width, op.type.element_type.width)
        return emit(new, "BitwiseAnd", value, constant(new, 2**width - 1, type))
    return value
