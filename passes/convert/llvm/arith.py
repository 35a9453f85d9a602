"""--convert-arith-to-llvm."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, llvm
from pyopt.hints import Sequence
from pyopt.ir import BF16, F32, BaseMemRefType, IntegerType, Operation, Type, Value
from pyopt.passes.convert.llvm.base import LowerIndicesToLLVM
from pyopt.passes.convert.llvm.elementwise import (
    has_emulated_floats,
    lower_as,
    lower_one_to_one,
    resize_integer,
    splat_constant,
    unrolled,
)
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers import divisions
from pyopt.transforms.numbers.rounding import rounded

lowerings = PatternSet()

_ON_BITS: dict[type[Operation], type[Op]] = {
    arith.AddI: llvm.Add,
    arith.SubI: llvm.Sub,
    arith.MulI: llvm.Mul,
    arith.DivSI: llvm.SDiv,
    arith.DivUI: llvm.UDiv,
    arith.RemSI: llvm.SRem,
    arith.RemUI: llvm.URem,
    arith.AndI: llvm.And,
    arith.OrI: llvm.Or,
    arith.XOrI: llvm.XOr,
    arith.ShLI: llvm.Shl,
    arith.ShRSI: llvm.AShr,
    arith.ShRUI: llvm.LShr,
    arith.ExtSI: llvm.SExt,
    arith.ExtUI: llvm.ZExt,
    arith.TruncI: llvm.Trunc,
    arith.Select: llvm.Select,
}
_ON_FLOATS: dict[type[Operation], type[Op]] = {
    arith.NegF: llvm.FNeg,
    arith.AddF: llvm.FAdd,
    arith.SubF: llvm.FSub,
    arith.MulF: llvm.FMul,
    arith.DivF: llvm.FDiv,
    arith.RemF: llvm.FRem,
    arith.ExtF: llvm.FPExt,
    arith.SIToFP: llvm.SIToFP,
    arith.UIToFP: llvm.UIToFP,
    arith.FPToSI: llvm.FPToSI,
    arith.FPToUI: llvm.FPToUI,
}
# By class name, so that the intrinsics are not loaded for a program that has none of these.
_INTRINSICS: dict[type[Operation], str] = {
    arith.MaxSI: "SMax",
    arith.MaxUI: "UMax",
    arith.MinSI: "SMin",
    arith.MinUI: "UMin",
    arith.MaximumF: "Maximum",
    arith.MinimumF: "Minimum",
    arith.MaxNumF: "MaxNum",
    arith.MinNumF: "MinNum",
}


@lowerings.on(arith.Constant)
def lower_constant(op: arith.Constant, new: Converter) -> Replacement:
    return new.always(op, llvm.Constant.create((), (new.type(op.type),), op.attr_table))


@lowerings.on(*_ON_BITS)
def lower_bit_op(op: Operation, new: Converter) -> Replacement:
    return lower_one_to_one(_ON_BITS[type(op)], op, new)


@lowerings.on(*_ON_FLOATS)
def lower_float_op(op: Operation, new: Converter) -> Replacement:
    if has_emulated_floats(op):
        return None
    return lower_one_to_one(_ON_FLOATS[type(op)], op, new)


@lowerings.on(*_INTRINSICS)
def lower_to_intrinsic(op: Operation, new: Converter) -> Replacement:
    if has_emulated_floats(op):
        return None
    return lower_one_to_one(getattr(llvm, _INTRINSICS[type(op)]), op, new)


@lowerings.on(arith.TruncF)
def lower_truncf(op: arith.TruncF, new: Converter) -> Replacement:
    if has_emulated_floats(op):
        return None
    if op.roundingmode is None:
        return lower_as(llvm.FPTrunc, op, new, op.attr_table)
    # LLVM's intrinsic assumes a mode and sets none, and is miscompiled from f64 to bf16.
    skips_f32 = op.type.element_type is BF16 and op.input.type.element_type is not F32
    if op.roundingmode != "to_nearest_even" or skips_f32:
        return rounded(Term(new, op.input), op.type.element_type, op.roundingmode).value
    attrs = dict(op.attr_table)
    del attrs["roundingmode"]

    def truncate(type: Type, operands: Sequence[Value]) -> Value:
        return new.emit(
            llvm.ConstrainedFPTrunc(operands[0], "tonearest", "ignore", type=type, attrs=attrs)
        )

    return unrolled(new, new.type(op.type), [new[op.input]], truncate)


@lowerings.on(arith.Bitcast)
def lower_bitcast(op: arith.Bitcast, new: Converter) -> Replacement:
    source = new[op.input]
    return (
        source
        if source.type is new.type(op.type)
        else lower_as(llvm.Bitcast, op, new, op.attr_table)
    )


@lowerings.on(arith.IndexConversion)
def lower_index_cast(op: arith.IndexConversion, new: Converter) -> Replacement:
    source, is_signed = new[op.input], isinstance(op, arith.IndexCast)
    if new.type(op.input.type.element_type) is new.type(op.type.element_type):
        return source
    if isinstance(op.type, BaseMemRefType):
        return None
    return unrolled(
        new,
        new.type(op.type),
        [source],
        lambda type, row: resize_integer(new, row[0], type, is_signed),
    )


@lowerings.on(arith.CmpI)
def lower_cmpi(op: arith.CmpI, new: Converter) -> Replacement:
    def compare(type: Type, operands: Sequence[Value]) -> Value:
        return new.emit(llvm.ICmp(op.predicate, operands[0], operands[1]))

    return unrolled(new, new.type(op.type), new.all(op.operands), compare)


@lowerings.on(arith.CmpF)
def lower_cmpf(op: arith.CmpF, new: Converter) -> Replacement:
    if has_emulated_floats(op):
        return None
    predicate = {"true": "_true", "false": "_false"}.get(op.predicate, op.predicate)

    def compare(type: Type, operands: Sequence[Value]) -> Value:
        return new.emit(llvm.FCmp(predicate, operands[0], operands[1], op.fastmath))

    return unrolled(new, new.type(op.type), new.all(op.operands), compare)


@lowerings.on(arith.AddUIExtended)
def lower_addui_extended(op: arith.AddUIExtended, new: Converter) -> Replacement:
    if op.lhs.type.rank > 1:
        return None
    pair_type = llvm.StructType(tuple(new.types(op.types)))
    pair = new.emit(llvm.UAddWithOverflow(new[op.lhs], new[op.rhs], type=pair_type))
    return [new.emit(llvm.ExtractValue(pair, (position,))) for position in (0, 1)]


@lowerings.on(arith.ExtendedMul)
def lower_extended_mul(op: arith.ExtendedMul, new: Converter) -> Replacement:
    if op.lhs.type.rank > 1:
        return None
    half, is_signed = new.type(op.lhs.type), isinstance(op, arith.MulSIExtended)
    width = half.element_type.width
    whole = half.with_element_type(IntegerType(2 * width))
    lhs, rhs = [resize_integer(new, new[value], whole, is_signed) for value in op.operands]
    product = new.emit(llvm.Mul(lhs, rhs))
    low = new.emit(llvm.Trunc(product, type=half))
    shifted = new.emit(llvm.LShr(product, splat_constant(new, width, whole)))
    return [low, new.emit(llvm.Trunc(shifted, type=half))]


class ConvertArithToLLVM(
    LowerIndicesToLLVM, name="convert-arith-to-llvm", consumes="arith", produces="llvm"
):
    """Lower arithmetic."""

    display_name = "ArithToLLVMConversionPass"
    lowerings = divisions.expansions | lowerings
