"""LLVM's intrinsics for SME. They name a tile by its number, and have no value for it."""

from __future__ import annotations

from pyopt.define import Same, attribute, attrs, operand, result
from pyopt.define.types import i32, i64
from pyopt.dialects.arm_sme.tiles import tile_slice
from pyopt.dialects.arm_sve.constraints import predicate as any_predicate
from pyopt.dialects.llvm.constraints import pointer
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.vector.lane_types import lanes_of, mask_of
from pyopt.ir import BF16, F16, F32, F64, I1, I8, I16, Value

_PREDICATE = lanes_of([16, 8, 4, 2], I1, scalable=True)
_FACTOR = lanes_of([16, 8, 4, 2], I8, I16, BF16, F16, F32, F64, scalable=True)
_SLICE = Same(tile_slice)
_LANES = mask_of("vector", "all of {predicate, vector} have same shape")


class SMEIntrinsic(Intrinsic):
    @property
    def llvm_name(self) -> str:
        return "llvm.aarch64.sme." + self.name.removeprefix("arm_sme.intr.")


class ZeroIntr(SMEIntrinsic, name="arm_sme.intr.zero"):
    """Clears the 64-bit tiles whose bits are set."""

    tile_mask: int = attribute(attrs.i32)


class CountIntr(SMEIntrinsic, name="arm_sme.intr.cntsd"):
    """The number of 64-bit lanes in a streaming vector."""

    res: Value = result(i64)


class StrIntr(SMEIntrinsic, name="arm_sme.intr.str"):
    """Stores one row of all of ZA."""

    index: Value = operand(i32)
    store_address: Value = operand(pointer)
    offset: Value = operand(i32)


class ProductIntrinsic(SMEIntrinsic):
    tile_id: int = attribute(attrs.i32)
    lhs_predicate: Value = operand(_PREDICATE)
    rhs_predicate: Value = operand(_PREDICATE)
    lhs_vector: Value = operand(_FACTOR)
    rhs_vector: Value = operand(_FACTOR)
    overloads = "4"


class MemoryIntrinsic(SMEIntrinsic):
    predicate: Value = operand(any_predicate)
    address: Value = operand(pointer)
    tile_id: int = attribute(attrs.i32)
    tile_slice_index: Value = operand(i32)


class WriteIntrinsic(SMEIntrinsic):
    tile_id: int = attribute(attrs.i32)
    tile_slice_index: Value = operand(i32)
    predicate: Value = operand(_LANES)
    vector: Value = operand(tile_slice)
    overloads = "3"


class ReadIntrinsic(SMEIntrinsic):
    vector: Value = operand(_SLICE)
    predicate: Value = operand(_LANES)
    tile_id: int = attribute(attrs.i32)
    tile_slice_index: Value = operand(i32)
    res: Value = result(_SLICE)
    overloads = "r"


class MopaIntr(ProductIntrinsic, name="arm_sme.intr.mopa"):
    """Adds an outer product of floats."""


class MopaWideIntr(ProductIntrinsic, name="arm_sme.intr.mopa.wide"):
    """Adds two outer products of narrower floats."""


class SmopaWideIntr(ProductIntrinsic, name="arm_sme.intr.smopa.wide"):
    """Adds four outer products of narrower signed integers."""


class UmopaWideIntr(ProductIntrinsic, name="arm_sme.intr.umopa.wide"):
    """Adds four outer products of narrower unsigned integers."""


class SumopaWideIntr(ProductIntrinsic, name="arm_sme.intr.sumopa.wide"):
    """Adds four outer products of narrower signed and unsigned integers."""


class UsmopaWideIntr(ProductIntrinsic, name="arm_sme.intr.usmopa.wide"):
    """Adds four outer products of narrower unsigned and signed integers."""


class SmopaZa32Intr(ProductIntrinsic, name="arm_sme.intr.smopa.za32"):
    """Adds two outer products of 16-bit signed integers."""


class UmopaZa32Intr(ProductIntrinsic, name="arm_sme.intr.umopa.za32"):
    """Adds two outer products of 16-bit unsigned integers."""


class MopsIntr(ProductIntrinsic, name="arm_sme.intr.mops"):
    """Subtracts an outer product of floats."""


class MopsWideIntr(ProductIntrinsic, name="arm_sme.intr.mops.wide"):
    """Subtracts two outer products of narrower floats."""


class SmopsWideIntr(ProductIntrinsic, name="arm_sme.intr.smops.wide"):
    """Subtracts four outer products of narrower signed integers."""


class UmopsWideIntr(ProductIntrinsic, name="arm_sme.intr.umops.wide"):
    """Subtracts four outer products of narrower unsigned integers."""


class SumopsWideIntr(ProductIntrinsic, name="arm_sme.intr.sumops.wide"):
    """Subtracts four outer products of narrower signed and unsigned integers."""


class UsmopsWideIntr(ProductIntrinsic, name="arm_sme.intr.usmops.wide"):
    """Subtracts four outer products of narrower unsigned and signed integers."""


class SmopsZa32Intr(ProductIntrinsic, name="arm_sme.intr.smops.za32"):
    """Subtracts two outer products of 16-bit signed integers."""


class UmopsZa32Intr(ProductIntrinsic, name="arm_sme.intr.umops.za32"):
    """Subtracts two outer products of 16-bit unsigned integers."""


class WriteHorizIntr(WriteIntrinsic, name="arm_sme.intr.write.horiz"):
    """Sets a row of a tile."""


class ReadHorizIntr(ReadIntrinsic, name="arm_sme.intr.read.horiz"):
    """A row of a tile."""


class WriteVertIntr(WriteIntrinsic, name="arm_sme.intr.write.vert"):
    """Sets a column of a tile."""


class ReadVertIntr(ReadIntrinsic, name="arm_sme.intr.read.vert"):
    """A column of a tile."""
