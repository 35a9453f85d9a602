"""What `enable-arm-sve` adds: SVE's intrinsics, for its own ops and for masks."""

from __future__ import annotations

from pyopt.dialects import arith, arm_sve, llvm, vector
from pyopt.dialects.arm_sve import SVBOOL
from pyopt.ir import I1, I32, I64, Operation
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.rewrite import Converter, PatternSet, Replacement, Target
from pyopt.transforms.building.vectors import extract, insert, positions, zeros

lowerings = PatternSet()


class ConvertArmSVEToLLVM(
    LowerToLLVM, name="convert-arm-sve-to-llvm", consumes="arm_sve", produces="arith llvm vector"
):
    """Lower arm_sve ops to intrinsics, as enable-arm-sve of --convert-vector-to-llvm does."""

    lowerings = PatternSet()  # as --convert-to-llvm leaves these ops alone

    def chosen_lowerings(self) -> PatternSet:
        return lowerings

    def restrict(self, target: Target) -> None:
        target.legal("arith", "vector", arm_sve.SVEIntrinsic)


_INTRINSICS: dict[type[Operation], type[arm_sve.TernaryIntrinsic]] = {
    arm_sve.Sdot: arm_sve.SdotIntr,
    arm_sve.Udot: arm_sve.UdotIntr,
    arm_sve.Smmla: arm_sve.SmmlaIntr,
    arm_sve.Ummla: arm_sve.UmmlaIntr,
    arm_sve.Usmmla: arm_sve.UsmmlaIntr,
    arm_sve.MaskedAddI: arm_sve.AddIIntr,
    arm_sve.MaskedSubI: arm_sve.SubIIntr,
    arm_sve.MaskedMulI: arm_sve.MulIIntr,
    arm_sve.MaskedDivSI: arm_sve.DivSIIntr,
    arm_sve.MaskedDivUI: arm_sve.DivUIIntr,
    arm_sve.MaskedAddF: arm_sve.AddFIntr,
    arm_sve.MaskedSubF: arm_sve.SubFIntr,
    arm_sve.MaskedMulF: arm_sve.MulFIntr,
    arm_sve.MaskedDivF: arm_sve.DivFIntr,
}


@lowerings.on(arm_sve.DotProduct, arm_sve.Masked)
def lower_arithmetic(op: Operation, new: Converter) -> Replacement:
    first, lhs, rhs = new.all(op.operands)
    return _INTRINSICS[op.__class__](first, lhs, rhs, type=new.type(op.type))


@lowerings.on(arm_sve.DupQLane)
def lower_dupq_lane(op: arm_sve.DupQLane, new: Converter) -> Replacement:
    return arm_sve.DupQLaneIntr(new[op.src], op.lane, type=op.type)


@lowerings.on(arm_sve.ZipX2, arm_sve.ZipX4)
def lower_zip(op: Operation, new: Converter) -> Replacement:
    intrinsic = arm_sve.ZipX2Intr if isinstance(op, arm_sve.ZipX2) else arm_sve.ZipX4Intr
    zipped = new.emit(intrinsic(*new.all(op.operands), type=llvm.StructType(op.types)))
    return [new.emit(llvm.ExtractValue(zipped, [n])) for n in range(len(op.results))]


@lowerings.on(arm_sve.ConvertFromSvbool, arm_sve.ConvertToSvbool)
def lower_svbools(op: Operation, new: Converter) -> Replacement:
    is_widening = isinstance(op, arm_sve.ConvertToSvbool)
    intrinsic = arm_sve.ToSvboolIntr if is_widening else arm_sve.FromSvboolIntr
    result, row = zeros(new, op.type), vector.vector_of(vector.dims_of(op.type)[-1:], I1)
    for position in positions(op.type.shape[:-1]):
        converted = new.emit(intrinsic(extract(new, op.operands[0], *position), type=row))
        result = insert(new, converted, result, *position)
    return result


@lowerings.on(arm_sve.Psel)
def lower_psel(op: arm_sve.Psel, new: Converter) -> Replacement:
    whole = new.emit(arm_sve.ToSvboolIntr(new[op.p1], type=SVBOOL))
    lane = new.emit(arith.IndexCast(op.position, type=I32))
    selected = new.emit(arm_sve.PselIntr(whole, op.p2, lane, type=SVBOOL))
    return arm_sve.FromSvboolIntr(selected, type=op.type)


@lowerings.on(vector.CreateMask, benefit=2)
def lower_mask_to_while(op: vector.CreateMask, new: Converter) -> Replacement:
    if vector.dims_of(op.type) not in [[(lanes, True)] for lanes in (2, 4, 8, 16)]:
        return None
    return arm_sve.WhileLTIntr(new.emit(llvm.Zero(type=I64)), new[op.sizes[0]], type=op.type)
