"""Arithmetic within one register."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional, result
from pyopt.define.types import exactly, f32, i32
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.ir import I8, I16, PURE, Value, VectorType

_BYTES = exactly(VectorType((4,), I8), "vector of 8-bit signless integer values of length 4")
_HALVES = exactly(VectorType((2,), I16), "vector of 16-bit signless integer values of length 2")
_SIGN = keywords(
    "DotAccumulateType", "dot_accumulate_type", "NVVM DotAccumulateType", "signed unsigned"
)
_PERMUTATION = keywords(
    "PermuteMode", "permute_mode", "NVVM permute mode", "default f4e b4e rc8 ecl ecr rc16"
)
_ROUNDING = keywords(
    "FPRoundingMode", "fp_rnd_mode", "NVVM FPRoundingMode kind", "none rn rm rp rz rna rs"
)
_SATURATION = keywords("SaturationMode", "sat_mode", "NVVM SaturationMode kind", "none satfinite")


class Reciprocal(Instruction, name="nvvm.rcp.approx.ftz.f", traits=PURE):
    """An approximate reciprocal, which takes subnormal numbers for zero."""

    value: Value = operand(f32, name="arg")
    result: Value = result(f32, name="res")
    syntax = "$value attr-dict `:` type($result)"


class RoundToTf32(Instruction, name="nvvm.convert.float.to.tf32"):
    """The bits of a float that has been rounded to ten places, and with `relu` to at least 0."""

    value: Value = operand(f32, name="src")
    rounding: str = attribute(_ROUNDING, name="rnd", default="none")
    saturation: str = attribute(_SATURATION, name="sat", default="none")
    relu: bool = attribute(attrs.boolean, default=False)
    result: Value = result(i32, name="res")
    syntax = "$value attr-dict"

    def verify_types(self) -> None:
        if self.rounding == "rna" and self.relu:
            raise self.plain_error("Relu not supported with rna rounding mode.")
        if self.rounding not in ("rn", "rz", "rna"):
            raise self.plain_error(
                "Only {rn,rz,rna} rounding modes supported for ConvertFloatToTF32Op."
            )

    @property
    def llvm_name(self) -> str:
        saturation = ".satfinite" * (self.saturation != "none")
        return f"llvm.nvvm.f2tf32.{self.rounding}{'.relu' * self.relu}{saturation}"


class Permute(Instruction, name="nvvm.prmt", traits=PURE):
    """Four of the bytes of one or two words, as `selector` chooses."""

    low: Value = operand(i32, name="lo")
    high: Value | None = optional(i32, name="hi")
    selector: Value = operand(i32, kw_only=True)
    mode: str = attribute(_PERMUTATION, kw_only=True)
    result: Value = result(i32, name="res")
    syntax = "$mode $selector `,` $low (`,` $high^)? attr-dict `:` type($result)"

    def verify_types(self) -> None:
        if (self.mode in ("default", "f4e", "b4e")) != bool(self.high):
            verb = "does not accept" if self.high else "requires"
            raise self.plain_error(f"mode '{self.mode}' {verb} 'hi' operand.")

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.mode}".removesuffix(".default")


class Dot(Instruction):
    """`c` plus the dot product of the integers in two words."""

    a_type: str = attribute(_SIGN)
    b_type: str = attribute(_SIGN)
    result: Value = result(i32, name="res")
    syntax = "$a $a_type `,` $b $b_type `,` $c attr-dict `:` type($a) `,` type($b)"

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.idp{self.operand_types[0].shape[0]}a.{self.a_type[0]}.{self.b_type[0]}"


class DotOfBytes(Dot, name="nvvm.dot.accumulate.4way"):
    """`c` plus the dot product of four bytes with four others."""

    a: Value = operand(_BYTES)
    b: Value = operand(_BYTES)
    c: Value = operand(i32)


class DotOfHalves(Dot, name="nvvm.dot.accumulate.2way"):
    """`c` plus the dot product of two halves with the low or the high two of four bytes."""

    a: Value = operand(_HALVES)
    b: Value = operand(_BYTES)
    c: Value = operand(i32)
    is_high: bool = attribute(attrs.boolean, name="b_hi")
