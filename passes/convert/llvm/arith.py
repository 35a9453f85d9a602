"""--convert-arith-to-llvm."""

from __future__ import annotations

from pyopt.dialects import arith, llvm
from pyopt.hints import Sequence
from pyopt.ir import BF16, F32, BaseMemRefType, IntegerType, Type, Value
from pyopt.passes.convert.llvm.base import LowerIndicesToLLVM
from pyopt.passes.convert.llvm.elementwise import (
    has_emulated_floats,
    lower_as,
    on_bits,
    on_numbers,
    splat_constant,
    unrolled,
)
from pyopt.rewrite import Converter, PatternSet, Replacement
from pyopt.transforms.building.terms import Term
from pyopt.transforms.numbers import divisions, newer
from pyopt.transforms.numbers.rounding import rounded

lowerings = PatternSet()

lowerings.add(arith.AddI, on_bits(llvm.Add))
lowerings.add(arith.SubI, on_bits(llvm.Sub))
lowerings.add(arith.MulI, on_bits(llvm.Mul))
lowerings.add(arith.DivSI, on_bits(llvm.SDiv))
lowerings.add(arith.DivUI, on_bits(llvm.UDiv))
lowerings.add(arith.RemSI, on_bits(llvm.SRem))
lowerings.add(arith.RemUI, on_bits(llvm.URem))
lowerings.add(arith.AndI, on_bits(llvm.And))
lowerings.add(arith.OrI, on_bits(llvm.Or))
lowerings.add(arith.XOrI, on_bits(llvm.XOr))
lowerings.add(arith.ShLI, on_bits(llvm.Shl))
lowerings.add(arith.ShRSI, on_bits(llvm.AShr))
lowerings.add(arith.ShRUI, on_bits(llvm.LShr))
lowerings.add(arith.ExtSI, on_bits(llvm.SExt))
lowerings.add(arith.ExtUI, on_bits(llvm.ZExt))
lowerings.add(arith.TruncI, on_bits(llvm.Trunc))
lowerings.add(arith.Select, on_bits(llvm.Select))

lowerings.add(arith.NegF, on_numbers(llvm.FNeg))
lowerings.add(arith.AddF, on_numbers(llvm.FAdd))
lowerings.add(arith.SubF, on_numbers(llvm.FSub))
lowerings.add(arith.MulF, on_numbers(llvm.FMul))
lowerings.add(arith.DivF, on_numbers(llvm.FDiv))
lowerings.add(arith.RemF, on_numbers(llvm.FRem))
lowerings.add(arith.ExtF, on_numbers(llvm.FPExt))
lowerings.add(arith.SIToFP, on_numbers(llvm.SIToFP))
lowerings.add(arith.UIToFP, on_numbers(llvm.UIToFP))
lowerings.add(arith.FPToSI, on_numbers(llvm.FPToSI))
lowerings.add(arith.FPToUI, on_numbers(llvm.FPToUI))

lowerings.add(arith.MaxSI, on_numbers(llvm.SMax))
lowerings.add(arith.MaxUI, on_numbers(llvm.UMax))
lowerings.add(arith.MinSI, on_numbers(llvm.SMin))
lowerings.add(arith.MinUI, on_numbers(llvm.UMin))
lowerings.add(arith.MaximumF, on_numbers(llvm.Maximum))
lowerings.add(arith.MinimumF, on_numbers(llvm.Minimum))
lowerings.add(arith.MaxNumF, on_numbers(llvm.MaxNum))
lowerings.add(arith.MinNumF, on_numbers(llvm.MinNum))


@lowerings.on(arith.Constant)
def lower_constant(op: arith.Constant, new: Converter) -> Replacement:
    return new.always(op, llvm.Constant.create((), (new.type(op.type),), op.attr_table))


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
        lambda type, row: llvm.resize_integer(new, row[0], type, is_signed),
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
    lhs, rhs = [llvm.resize_integer(new, new[value], whole, is_signed) for value in op.operands]
    product = new.emit(llvm.Mul(lhs, rhs))
    low = new.emit(llvm.Trunc(product, type=half))
    shifted = new.emit(llvm.LShr(product, splat_constant(new, width, whole)))
    return [low, new.emit(llvm.Trunc(shifted, type=half))]


class ConvertArithToLLVM(
    LowerIndicesToLLVM, name="convert-arith-to-llvm", consumes="arith", produces="llvm"
):
    """Lower arithmetic."""

    display_name = "ArithToLLVMConversionPass"
    lowerings = divisions.expansions | newer.expansions | lowerings
