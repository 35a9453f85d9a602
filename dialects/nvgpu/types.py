"""The types of the nvgpu dialect, and which memrefs its ops can reach."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.define.terms import TYPE, DialectType, parameter
from pyopt.ir import MemRefType, Type


def _kind(name: str, cases: str) -> Enum:
    return Enum(f"::mlir::nvgpu::TensorMap{name}Kind", cases, is_parameter=True)


class TokenType(DialectType, name="nvgpu.device.async.token"):
    """Stands for copies that are under way."""


class TensorMapType(DialectType, name="nvgpu.tensormap.descriptor"):
    """Describes a tensor in global memory, and how a box of it lies in workgroup memory."""

    tensor: Type = parameter(TYPE)
    swizzle: str = parameter(_kind("Swizzle", "none swizzle_32b swizzle_64b swizzle_128b"))
    l2promo: str = parameter(_kind("L2Promo", "none l2promo_64b l2promo_128b l2promo_256b"))
    oob: str = parameter(_kind("OOB", "zero nan"))
    interleave: str = parameter(_kind("Interleave", "none interleave_16b interleave_32b"))
    syntax = "`<` struct(params) `>`"

    def problem(self) -> str | None:
        return None if isinstance(self.tensor, MemRefType) else "invalid kind of type specified"


TOKEN = TokenType()
IN_WORKGROUP = (
    "must have a memory space attribute of IntegerAttr(3) or gpu::AddressSpaceAttr(Workgroup)"
)
