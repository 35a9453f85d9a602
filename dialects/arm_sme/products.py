"""Outer products, which accumulate in a tile."""

from __future__ import annotations

from pyopt.define import Derived, Same, attribute, operand, optional, result
from pyopt.define.types import any_vector
from pyopt.dialects.arm_sme.tiles import TileOp, any_tile, combining_kind, tile_of, tile_slice
from pyopt.dialects.vector.lane_types import mask_of
from pyopt.hints import ClassVar
from pyopt.ir import BF16, F16, F32, I8, I16, I32, I64, PURE, Type, Value

_FACTOR = Same(tile_slice)
_CLAUSES = "`acc` `` `(` $acc `)` | `masks` `` `(` $lhs_mask `,` $rhs_mask `)`"
_LHS_MASK = mask_of("lhs", "lhsMask has i1 element type and same shape as lhs")
_RHS_MASK = mask_of("rhs", "rhsMask has i1 element type and same shape as rhs")


def _square(field: str) -> Derived:
    summary = f"{field}type is derived from `lhs` and `rhs`"
    return Derived(any_tile, "lhs", lambda type: tile_of(type.element_type), summary)


class Product(TileOp, traits=PURE):
    """Without `acc`, the sum starts at zero. Lanes that are masked off leave it as it is."""

    lhs: Value = operand(_FACTOR)
    rhs: Value = operand(_FACTOR)
    lhs_mask: Value | None = optional(_LHS_MASK, name="lhsMask")
    rhs_mask: Value | None = optional(_RHS_MASK, name="rhsMask")
    acc: Value | None = optional(
        Derived(any_vector, "result", lambda type: type, "`result` and `acc` have the same type")
    )
    result: Value = result(any_tile)

    def verify_types(self) -> None:
        if (self.lhs_mask is None) != (self.rhs_mask is None):
            raise self.error(
                "failed to verify that both `lhsMask` and `rhsMask` should be provided or neither"
            )


class OuterProduct(Product, name="arm_sme.outerproduct"):
    """Adds the outer product of two vectors to a tile, or subtracts it."""

    acc: Value | None = optional(_square("acc"))
    kind: str = attribute(combining_kind, default="add")
    result: Value = result(_square("result"))
    syntax = f"""$lhs `,` $rhs oilist(`kind` `` $kind | {_CLAUSES}) attr-dict
        `:` type($lhs) `,` type($rhs)"""


class WideningProduct(Product):
    """The sum of several outer products, whose factors are interleaved in `lhs` and `rhs`."""

    syntax = f"""$lhs `,` $rhs oilist({_CLAUSES}) attr-dict
        `:` type($lhs) `,` type($rhs) `into` type($result)"""
    widenings: ClassVar[dict[Type, Type]]
    """The elements of the tile, for those of the factors."""

    def verify_types(self) -> None:
        wide = self.widenings.get(self.lhs.type.element_type)
        if wide is None:
            allowed = " or ".join(map(str, self.widenings))
            raise self.error(f"operand #0 must be a vector of {allowed}, but got '{self.lhs.type}'")
        ways = wide.width // self.lhs.type.element_type.width
        if wide.width != self.type.element_type.width:
            raise self.error(
                f"failed to verify that tile element size equals input element size * {ways}"
            )
        if wide is not self.type.element_type:
            raise self.error(f"result #0 must be {tile_of(wide)}, but got '{self.type}'")


class FloatPairs(WideningProduct):
    widenings: ClassVar = {F16: F32, BF16: F32}


class IntegerPairs(WideningProduct):
    widenings: ClassVar = {I16: I32}


class IntegerQuads(WideningProduct):
    widenings: ClassVar = {I8: I32, I16: I64}


class FMopa2Way(FloatPairs, name="arm_sme.fmopa_2way"):
    """Adds two outer products of floats."""


class FMops2Way(FloatPairs, name="arm_sme.fmops_2way"):
    """Subtracts two outer products of floats."""


class SMopa2Way(IntegerPairs, name="arm_sme.smopa_2way"):
    """Adds two outer products of signed integers."""


class SMops2Way(IntegerPairs, name="arm_sme.smops_2way"):
    """Subtracts two outer products of signed integers."""


class UMopa2Way(IntegerPairs, name="arm_sme.umopa_2way"):
    """Adds two outer products of unsigned integers."""


class UMops2Way(IntegerPairs, name="arm_sme.umops_2way"):
    """Subtracts two outer products of unsigned integers."""


class SMopa4Way(IntegerQuads, name="arm_sme.smopa_4way"):
    """Adds four outer products of signed integers."""


class SMops4Way(IntegerQuads, name="arm_sme.smops_4way"):
    """Subtracts four outer products of signed integers."""


class UMopa4Way(IntegerQuads, name="arm_sme.umopa_4way"):
    """Adds four outer products of unsigned integers."""


class UMops4Way(IntegerQuads, name="arm_sme.umops_4way"):
    """Subtracts four outer products of unsigned integers."""


class SuMopa4Way(IntegerQuads, name="arm_sme.sumopa_4way"):
    """Adds four outer products of signed and unsigned integers."""


class SuMops4Way(IntegerQuads, name="arm_sme.sumops_4way"):
    """Subtracts four outer products of signed and unsigned integers."""


class UsMopa4Way(IntegerQuads, name="arm_sme.usmopa_4way"):
    """Adds four outer products of unsigned and signed integers."""


class UsMops4Way(IntegerQuads, name="arm_sme.usmops_4way"):
    """Subtracts four outer products of unsigned and signed integers."""
