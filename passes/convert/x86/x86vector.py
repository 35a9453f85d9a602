"""--convert-x86vector-to-llvm."""

from __future__ import annotations

from pyopt.dialects import llvm, x86vector
from pyopt.ir import BF16, F32, I8, I32, Operation, Type
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.llvm.descriptors import Descriptor
from pyopt.passes.convert.x86.intrinsics import call_instead
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()

# The intrinsics that take an op's operands as they are. The first operand fills in the name.
_INTRINSICS: dict[type[Operation], str] = {
    x86vector.Rsqrt: "avx.rsqrt.ps.256",
    x86vector.DotInt8: "avx2.vpdpbssd.{bits}",
    x86vector.MaskRoundScale: "avx512.mask.rndscale.{floats}.{bits}",
    x86vector.MaskScaleF: "avx512.mask.scalef.{floats}.{bits}",
    x86vector.Intersect: "avx512.vp2intersect.{integers}.{bits}",
    x86vector.DotBF16: "avx512bf16.dpbf16ps.{bits}",
    x86vector.F32ToBF16: "avx512bf16.cvtneps2bf16.{bits}",
}
_LOADS: dict[type[Operation], tuple[str, str]] = {  # from bf16, and from f16
    x86vector.BroadcastToF32: ("vbcstnebf162ps", "vbcstnesh2ps"),
    x86vector.EvenToF32: ("vcvtneebf162ps", "vcvtneeph2ps"),
    x86vector.OddToF32: ("vcvtneobf162ps", "vcvtneoph2ps"),
}
_ALL_LANES = -1


class ConvertX86VectorToLLVM(
    LowerToLLVM, name="convert-x86vector-to-llvm", consumes="x86vector", produces="llvm"
):
    """Lower x86vector ops to intrinsics, as enable-x86vector of --convert-vector-to-llvm does."""

    lowerings = PatternSet()  # as --convert-to-llvm leaves these ops alone

    def chosen_lowerings(self) -> PatternSet:
        return lowerings


def _bits(type: Type) -> int:
    return type.shape[0] * type.element_type.width


@lowerings.on(*_INTRINSICS)
def lower_directly(op: Operation, new: Converter) -> Replacement:
    first = op.operand_types[0]
    name = _INTRINSICS[type(op)].format(
        bits=_bits(first),
        floats="ps" if first.element_type is F32 else "pd",
        integers="d" if first.element_type is I32 else "q",
    )
    return call_instead(op, new, name, [new[operand] for operand in op.operands])


@lowerings.on(x86vector.Dot)
def lower_dot(op: x86vector.Dot, new: Converter) -> Replacement:
    arguments = [new[op.a], new[op.b], llvm.constant(new, _ALL_LANES, I8)]
    return call_instead(op, new, "avx.dp.ps.256", arguments)


@lowerings.on(x86vector.MaskCompress)
def lower_compress(op: x86vector.MaskCompress, new: Converter) -> Replacement:
    constant = 0 if op.constant_src is None else op.constant_src
    rest = llvm.constant(new, constant, op.type) if op.src is None else new[op.src]
    return call_instead(op, new, "avx512.mask.compress", [new[op.a], rest, new[op.k]])


@lowerings.on(*_LOADS)
def lower_load(op: x86vector.WideningLoad, new: Converter) -> Replacement:
    element = op.a.type.element_type
    name = _LOADS[type(op)][element is not BF16]
    address = Descriptor(new, new[op.a]).first_element(op.a.memref_type, element)
    return call_instead(op, new, f"{name}{_bits(op.type)}", [address])
