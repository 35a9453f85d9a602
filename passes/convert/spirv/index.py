"""--convert-index-to-spirv."""

from __future__ import annotations

from pyopt.dialects import index, spirv
from pyopt.ir import I1, Operation
from pyopt.passes.convert.spirv.arith import INTEGER_COMPARISONS
from pyopt.passes.convert.spirv.base import Indexing, Kinds, constant, emit, types_of
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertIndexToSPIRVPass(Indexing, name="convert-index-to-spirv"):
    """Turn the index dialect into SPIR-V."""

    lowerings = lowerings
    illegal = ("index",)


_SAME: Kinds = {
    index.Add: spirv.IAdd,
    index.Sub: spirv.ISub,
    index.Mul: spirv.IMul,
    index.DivS: spirv.SDiv,
    index.DivU: spirv.UDiv,
    index.RemS: spirv.SRem,
    index.RemU: spirv.UMod,
    index.MaxS: spirv.GLSMax,
    index.MaxU: spirv.GLUMax,
    index.MinS: spirv.GLSMin,
    index.MinU: spirv.GLUMin,
    index.Shl: spirv.ShiftLeftLogical,
    index.ShrS: spirv.ShiftRightArithmetic,
    index.ShrU: spirv.ShiftRightLogical,
    index.And: spirv.BitwiseAnd,
    index.Or: spirv.BitwiseOr,
    index.XOr: spirv.BitwiseXor,
}


@lowerings.on(*_SAME, index.Cmp)
def lower_binary(op: Operation, new: Converter) -> Replacement:
    kind = INTEGER_COMPARISONS[op.pred] if isinstance(op, index.Cmp) else _SAME[type(op)]
    return emit(new, kind, *new.all(op.operands))


@lowerings.on(index.Constant, index.BoolConstant, index.SizeOf)
def lower_constant(op: Operation, new: Converter) -> Replacement:
    known = op.result.const
    return constant(
        new, known if isinstance(known, int) else types_of(new).index.width, new.type(op.type)
    )


@lowerings.on(index.CastS, index.CastU)
def lower_cast(op: Operation, new: Converter) -> Replacement:
    value, type = new[op.operands[0]], new.type(op.type)
    if value.type is type:
        return value
    new.require(I1 not in (value.type, type))
    kind = spirv.SConvert if isinstance(op, index.CastS) else spirv.UConvert
    return emit(new, kind, value, type=type)


@lowerings.on(index.CeilDivU)
def lower_unsigned_ceiling(op: Operation, new: Converter) -> Replacement:
    """n == 0 ? 0 : (n - 1) / m + 1"""
    n, m = new.all(op.operands)
    zero, one = constant(new, 0, n.type), constant(new, 1, n.type)
    quotient = emit(new, spirv.IAdd, emit(new, spirv.UDiv, emit(new, spirv.ISub, n, one), m), one)
    return emit(new, spirv.Select, emit(new, spirv.IEqual, n, zero), zero, quotient)


@lowerings.on(index.CeilDivS)
def lower_signed_ceiling(op: Operation, new: Converter) -> Replacement:
    """n * m > 0 ? (n - sign(m)) / m + 1 : -(-n / m)"""
    n, m = new.all(op.operands)
    zero, one, minus_one = [constant(new, number, n.type) for number in (0, 1, -1)]
    m_is_positive = emit(new, spirv.SGreaterThan, m, zero)
    nearer = emit(new, spirv.IAdd, n, emit(new, spirv.Select, m_is_positive, minus_one, one))
    above = emit(new, spirv.IAdd, emit(new, spirv.SDiv, nearer, m), one)
    below = emit(new, spirv.ISub, zero, emit(new, spirv.SDiv, emit(new, spirv.ISub, zero, n), m))
    agree = emit(new, spirv.LogicalEqual, emit(new, spirv.SGreaterThan, n, zero), m_is_positive)
    is_positive = emit(new, spirv.LogicalAnd, agree, emit(new, spirv.INotEqual, n, zero))
    return emit(new, spirv.Select, is_positive, above, below)


@lowerings.on(index.FloorDivS)
def lower_floor(op: Operation, new: Converter) -> Replacement:
    """n * m < 0 ? -1 - (-sign(m) - n) / m : n / m"""
    n, m = new.all(op.operands)
    zero, one, minus_one = [constant(new, number, n.type) for number in (0, 1, -1)]
    m_is_negative = emit(new, spirv.SLessThan, m, zero)
    nearer = emit(new, spirv.ISub, emit(new, spirv.Select, m_is_negative, one, minus_one), n)
    below = emit(new, spirv.ISub, minus_one, emit(new, spirv.SDiv, nearer, m))
    above = emit(new, spirv.SDiv, n, m)
    differ = emit(new, spirv.LogicalNotEqual, emit(new, spirv.SLessThan, n, zero), m_is_negative)
    is_negative = emit(new, spirv.LogicalAnd, differ, emit(new, spirv.INotEqual, n, zero))
    return emit(new, spirv.Select, is_negative, below, above)
