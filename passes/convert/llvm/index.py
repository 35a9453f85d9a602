"""--convert-index-to-llvm."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.define import Op
from pyopt.dialects import index, llvm
from pyopt.ir import INDEX, Value
from pyopt.passes.convert.llvm.base import LowerIndicesToLLVM
from pyopt.passes.convert.llvm.elementwise import lower_as, splat_constant
from pyopt.rewrite import Converter, PatternSet, Replacement, Target
from pyopt.rewrite.patterns import Pattern

lowerings = PatternSet()


def _directly(kind: type[Op]) -> Pattern:
    def lower_binary(op: index.Binary, new: Converter) -> Replacement:
        return lower_as(kind, op, new, op.attr_table)

    return lower_binary


lowerings.add(index.Add, _directly(llvm.Add))
lowerings.add(index.Sub, _directly(llvm.Sub))
lowerings.add(index.Mul, _directly(llvm.Mul))
lowerings.add(index.DivS, _directly(llvm.SDiv))
lowerings.add(index.DivU, _directly(llvm.UDiv))
lowerings.add(index.RemS, _directly(llvm.SRem))
lowerings.add(index.RemU, _directly(llvm.URem))
lowerings.add(index.MaxS, _directly(llvm.SMax))
lowerings.add(index.MaxU, _directly(llvm.UMax))
lowerings.add(index.MinS, _directly(llvm.SMin))
lowerings.add(index.MinU, _directly(llvm.UMin))
lowerings.add(index.Shl, _directly(llvm.Shl))
lowerings.add(index.ShrS, _directly(llvm.AShr))
lowerings.add(index.ShrU, _directly(llvm.LShr))
lowerings.add(index.And, _directly(llvm.And))
lowerings.add(index.Or, _directly(llvm.Or))
lowerings.add(index.XOr, _directly(llvm.XOr))


def _constants(new: Converter, *numbers: int) -> list[Value]:
    return [splat_constant(new, number, new.type(INDEX)) for number in numbers]


@lowerings.on(index.CeilDivU)
def lower_ceildivu(op: index.CeilDivU, new: Converter) -> Replacement:
    """n == 0 ? 0 : (n - 1) / m + 1"""
    n, m, emit = new[op.lhs], new[op.rhs], new.emit
    zero, one = _constants(new, 0, 1)
    quotient = emit(llvm.Add(emit(llvm.UDiv(emit(llvm.Sub(n, one)), m)), one))
    return llvm.Select(emit(llvm.ICmp("eq", n, zero)), zero, quotient)


@lowerings.on(index.CeilDivS)
def lower_ceildivs(op: index.CeilDivS, new: Converter) -> Replacement:
    """Adds one to an inexact positive quotient. Negating n instead could overflow."""
    n, m, emit = new[op.lhs], new[op.rhs], new.emit
    zero, one = _constants(new, 0, 1)
    quotient = emit(llvm.SDiv(n, m))
    is_inexact = emit(llvm.ICmp("ne", n, emit(llvm.Mul(quotient, m))))
    signs_agree = emit(llvm.ICmp("sge", emit(llvm.XOr(n, m)), zero))
    is_short = emit(llvm.And(is_inexact, signs_agree))
    return llvm.Select(is_short, emit(llvm.Add(quotient, one)), quotient)


@lowerings.on(index.FloorDivS)
def lower_floordivs(op: index.FloorDivS, new: Converter) -> Replacement:
    """A negative quotient is -1 - (-sign(m) - n) / m; any other is n / m."""
    n, m, emit = new[op.lhs], new[op.rhs], new.emit
    zero, one, minus_one = _constants(new, 0, 1, -1)
    m_is_negative = emit(llvm.ICmp("slt", m, zero))
    mirrored = emit(llvm.Sub(emit(llvm.Select(m_is_negative, one, minus_one)), n))
    negative = emit(llvm.Sub(minus_one, emit(llvm.SDiv(mirrored, m))))
    positive = emit(llvm.SDiv(n, m))
    signs_differ = emit(llvm.ICmp("ne", emit(llvm.ICmp("slt", n, zero)), m_is_negative))
    is_negative = emit(llvm.And(signs_differ, emit(llvm.ICmp("ne", n, zero))))
    return llvm.Select(is_negative, negative, positive)


@lowerings.on(index.Cast)
def lower_cast(op: index.Cast, new: Converter) -> Replacement:
    return llvm.resize_integer(new, new[op.input], new.type(op.type), isinstance(op, index.CastS))


@lowerings.on(index.Cmp)
def lower_cmp(op: index.Cmp, new: Converter) -> Replacement:
    return llvm.ICmp(op.pred, new[op.lhs], new[op.rhs])


@lowerings.on(index.SizeOf)
def lower_sizeof(op: index.SizeOf, new: Converter) -> Replacement:
    return _constants(new, new.type(INDEX).width)


@lowerings.on(index.Constant, index.BoolConstant)
def lower_constant(op: index.Constant | index.BoolConstant, new: Converter) -> Replacement:
    return splat_constant(new, op.value, new.type(op.type))


class ConvertIndexToLLVM(
    LowerIndicesToLLVM, name="convert-index-to-llvm", consumes="index", produces="llvm"
):
    """Lower index arithmetic.

    Lowers index ops to those on integers of the target's width.
    """

    display_name = "ConvertIndexToLLVMPass"
    lowerings = lowerings

    def restrict(self, target: Target) -> None:
        target.illegal("index").optional(UnrealizedCast)
