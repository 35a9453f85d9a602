"""--convert-index-to-spirv."""

from __future__ import annotations

from pyopt.dialects import index
from pyopt.ir import I1, Operation
from pyopt.passes.convert.spirv.arith import integer_comparison
from pyopt.passes.convert.spirv.base import Indexing, constant, emit, types_of
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertIndexToSPIRVPass(Indexing, name="convert-index-to-spirv"):
    """Turn the index dialect into SPIR-V."""

    lowerings = lowerings
    illegal = ("index",)


_SAME = {
    "index.add": "IAdd",
    "index.sub": "ISub",
    "index.mul": "IMul",
    "index.divs": "SDiv",
    "index.divu": "UDiv",
    "index.rems": "SRem",
    "index.remu": "UMod",
    "index.maxs": "GL.SMax CL.s_max",
    "index.maxu": "GL.UMax CL.u_max",
    "index.mins": "GL.SMin CL.s_min",
    "index.minu": "GL.UMin CL.u_min",
    "index.shl": "ShiftLeftLogical",
    "index.shrs": "ShiftRightArithmetic",
    "index.shru": "ShiftRightLogical",
    "index.and": "BitwiseAnd",
    "index.or": "BitwiseOr",
    "index.xor": "BitwiseXor",
}


@lowerings.on(*_SAME, index.Cmp)
def lower_binary(op: Operation, new: Converter) -> Replacement:
    name = integer_comparison(op.pred) if isinstance(op, index.Cmp) else _SAME[op.name]
    return emit(new, name, *new.all(op.operands))


@lowerings.on("index.constant", "index.bool.constant", "index.sizeof")
def lower_constant(op: Operation, new: Converter) -> Replacement:
    known = op.result.const
    return constant(
        new, known if isinstance(known, int) else types_of(new).index.width, new.type(op.type)
    )


@lowerings.on("index.casts", "index.castu")
def lower_cast(op: Operation, new: Converter) -> Replacement:
    value, type = new[op.operands[0]], new.type(op.type)
    if value.type is type:
        return value
    new.require(I1 not in (value.type, type))
    return emit(new, "SConvert" if op.name == "index.casts" else "UConvert", value, type=type)


@lowerings.on("index.ceildivu")
def lower_unsigned_ceiling(op: Operation, new: Converter) -> Replacement:
    """n == 0 ? 0 : (n - 1) / m + 1"""
    n, m = new.all(op.operands)
    zero, one = constant(new, 0, n.type), constant(new, 1, n.type)
    quotient = emit(new, "IAdd", emit(new, "UDiv", emit(new, "ISub", n, one), m), one)
    return emit(new, "Select", emit(new, "IEqual", n, zero), zero, quotient)


@lowerings.on("index.ceildivs")
def lower_signed_ceiling(op: Operation, new: Converter) -> Replacement:
    """n * m > 0 ? (n - sign(m)) / m + 1 : -(-n / m)"""
    n, m = new.all(op.operands)
    zero, one, minus_one = [constant(new, number, n.type) for number in (0, 1, -1)]
    m_is_positive = emit(new, "SGreaterThan", m, zero)
    nearer = emit(new, "IAdd", n, emit(new, "Select", m_is_positive, minus_one, one))
    above = emit(new, "IAdd", emit(new, "SDiv", nearer, m), one)
    below = emit(new, "ISub", zero, emit(new, "SDiv", emit(new, "ISub", zero, n), m))
    agree = emit(new, "LogicalEqual", emit(new, "SGreaterThan", n, zero), m_is_positive)
    is_positive = emit(new, "LogicalAnd", agree, emit(new, "INotEqual", n, zero))
    return emit(new, "Select", is_positive, above, below)


@lowerings.on("index.floordivs")
def lower_floor(op: Operation, new: Converter) -> Replacement:
    """n * m < 0 ? -1 - (-sign(m) - n) / m : n / m"""
    n, m = new.all(op.operands)
    zero, one, minus_one = [constant(new, number, n.type) for number in (0, 1, -1)]
    m_is_negative = emit(new, "SLessThan", m, zero)
    nearer = emit(new, "ISub", emit(new, "Select", m_is_negative, one, minus_one), n)
    below = emit(new, "ISub", minus_one, emit(new, "SDiv", nearer, m))
    above = emit(new, "SDiv", n, m)
    differ = emit(new, "LogicalNotEqual", emit(new, "SLessThan", n, zero), m_is_negative)
    is_negative = emit(new, "LogicalAnd", differ, emit(new, "INotEqual", n, zero))
    return emit(new, "Select", is_negative, below, above)
