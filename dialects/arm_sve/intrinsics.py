"""LLVM's intrinsics for SVE."""

from __future__ import annotations

from pyopt.define import Same, attribute, attrs, operand, result
from pyopt.define.types import any_type, i32, i64
from pyopt.dialects.arm_sve.constraints import any_scalable, predicate, svbool
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.vector.lane_types import lanes_of
from pyopt.ir import BF16, F32, PURE, Value

_SUMS = Same(lanes_of([4], F32, scalable=True))
_FACTORS = Same(lanes_of([8], BF16, scalable=True))


class SVEIntrinsic(Intrinsic):
    @property
    def llvm_name(self) -> str:
        return "llvm.aarch64.sve." + self.name.removeprefix("arm_sve.intr.").replace("_", ".")


class TernaryIntrinsic(SVEIntrinsic):
    first: Value = operand(any_scalable)
    lhs: Value = operand(any_scalable)
    rhs: Value = operand(any_scalable)
    res: Value = result(any_type)
    overloads = "r"


class SdotIntr(TernaryIntrinsic, name="arm_sve.intr.sdot"):
    """What `arm_sve.sdot` becomes."""


class UdotIntr(TernaryIntrinsic, name="arm_sve.intr.udot"):
    """What `arm_sve.udot` becomes."""


class SmmlaIntr(TernaryIntrinsic, name="arm_sve.intr.smmla"):
    """What `arm_sve.smmla` becomes."""


class UmmlaIntr(TernaryIntrinsic, name="arm_sve.intr.ummla"):
    """What `arm_sve.ummla` becomes."""


class UsmmlaIntr(TernaryIntrinsic, name="arm_sve.intr.usmmla"):
    """What `arm_sve.usmmla` becomes."""


class AddIIntr(TernaryIntrinsic, name="arm_sve.intr.add"):
    """What `arm_sve.masked.addi` becomes."""


class SubIIntr(TernaryIntrinsic, name="arm_sve.intr.sub"):
    """What `arm_sve.masked.subi` becomes."""


class MulIIntr(TernaryIntrinsic, name="arm_sve.intr.mul"):
    """What `arm_sve.masked.muli` becomes."""


class DivSIIntr(TernaryIntrinsic, name="arm_sve.intr.sdiv"):
    """What `arm_sve.masked.divi_signed` becomes."""


class DivUIIntr(TernaryIntrinsic, name="arm_sve.intr.udiv"):
    """What `arm_sve.masked.divi_unsigned` becomes."""


class AddFIntr(TernaryIntrinsic, name="arm_sve.intr.fadd"):
    """What `arm_sve.masked.addf` becomes."""


class SubFIntr(TernaryIntrinsic, name="arm_sve.intr.fsub"):
    """What `arm_sve.masked.subf` becomes."""


class MulFIntr(TernaryIntrinsic, name="arm_sve.intr.fmul"):
    """What `arm_sve.masked.mulf` becomes."""


class DivFIntr(TernaryIntrinsic, name="arm_sve.intr.fdiv"):
    """What `arm_sve.masked.divf` becomes."""


class Bfmmla(SVEIntrinsic, name="arm_sve.intr.bfmmla", traits=PURE):
    """Accumulates products of 2x4 matrices of `bf16`."""

    acc: Value = operand(_SUMS)
    src1: Value = operand(_FACTORS)
    src2: Value = operand(_FACTORS)
    res: Value = result(_SUMS)
    syntax = "$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($res)"


class FromSvboolIntr(SVEIntrinsic, name="arm_sve.intr.convert.from.svbool"):
    """A predicate register as a mask for wider lanes."""

    source: Value = operand(svbool, name="svbool")
    res: Value = result(predicate)
    overloads = "r"


class ToSvboolIntr(SVEIntrinsic, name="arm_sve.intr.convert.to.svbool"):
    """A mask as a whole predicate register."""

    mask: Value = operand(predicate)
    res: Value = result(svbool)
    overloads = "0"


class ZipX2Intr(SVEIntrinsic, name="arm_sve.intr.zip.x2"):
    """The results of `arm_sve.zip.x2` as a struct."""

    v1: Value = operand(any_scalable)
    v2: Value = operand(any_scalable)
    res: Value = result(any_type)
    overloads = "0"


class ZipX4Intr(SVEIntrinsic, name="arm_sve.intr.zip.x4"):
    """The results of `arm_sve.zip.x4` as a struct."""

    v1: Value = operand(any_scalable)
    v2: Value = operand(any_scalable)
    v3: Value = operand(any_scalable)
    v4: Value = operand(any_scalable)
    res: Value = result(any_type)
    overloads = "0"


class PselIntr(SVEIntrinsic, name="arm_sve.intr.psel", traits=PURE):
    """`arm_sve.psel` on a whole predicate register."""

    p1: Value = operand(svbool)
    p2: Value = operand(predicate)
    index: Value = operand(i32)
    res: Value = result(svbool)
    overloads = "1"


class WhileLTIntr(SVEIntrinsic, name="arm_sve.intr.whilelt", traits=PURE):
    """A mask of the lanes whose number, added to `base`, is less than `n`."""

    base: Value = operand(i64)
    n: Value = operand(i64)
    res: Value = result(predicate)
    overloads = "r 0"


class DupQLaneIntr(SVEIntrinsic, name="arm_sve.intr.dupq_lane"):
    """What `arm_sve.dupq_lane` becomes."""

    v: Value = operand(any_scalable)
    lane: int = attribute(attrs.i64)
    res: Value = result(any_type)
    overloads = "0"
