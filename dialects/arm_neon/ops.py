"""Products whose results are wider than their factors."""

from __future__ import annotations

from pyopt.define import Derived, Op, Same, TypeConstraint, operand, result
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.dialects.vector.lane_types import lanes_of
from pyopt.ir import BF16, F32, I8, I16, I32, I64, PURE, IntegerType, Value, VectorType

_NARROW = Same(lanes_of([8, 4, 2], I8, I16, I32))
_SUMS = Same(lanes_of([4, 2], I32))
_BYTES = Same(lanes_of([16, 8], I8))
_ROWS = Same(
    TypeConstraint(
        "vector of 8-bit signless integer values of length 16/8",
        lambda type: type.element_type is I8 and type.num_elements in (16, 8),
        VectorType,
    )
)
_INTEGER_SUMS = Same(
    lanes_of([4], I32, summary="a vector with length 4 of 32-bit signless integer values")
)
_INTEGER_FACTORS = Same(
    lanes_of([16], I8, summary="a vector with length 16 of 8-bit signless integer values")
)
_FLOAT_SUMS = Same(lanes_of([4], F32, summary="a vector with length 4 of 32-bit float values"))
_FLOAT_FACTORS = Same(lanes_of([8], BF16, summary="a vector with length 8 of bfloat16 type values"))
_DOT_SYNTAX = "$a `,` $b `,` $c attr-dict `:` type($b) `,` type($c) `to` type($res)"


class NeonIntrinsic(Intrinsic, traits=PURE):
    @property
    def llvm_name(self) -> str:
        return "llvm.aarch64.neon." + self.name.removeprefix("arm_neon.intr.")


class SMull(NeonIntrinsic, name="arm_neon.intr.smull"):
    """The signed products of the lanes, twice as wide."""

    a: Value = operand(_NARROW)
    b: Value = operand(_NARROW)
    res: Value = result(
        Derived(
            lanes_of([8, 4, 2], I16, I32, I64),
            "a",
            lambda type: type.with_element_type(IntegerType(2 * type.element_type.width)),
            "res has same vector shape and element bitwidth scaled by 2 as a",
        )
    )
    syntax = "$a `,` $b attr-dict `:` type($a) `to` type($res)"
    overloads = "r"


class Sdot(NeonIntrinsic, name="arm_neon.intr.sdot"):
    """Adds to each lane of `a` the signed dot product of four bytes of `b` and of `c`."""

    a: Value = operand(_SUMS)
    b: Value = operand(_BYTES)
    c: Value = operand(_BYTES)
    res: Value = result(_SUMS)
    syntax = _DOT_SYNTAX
    overloads = "r 1"

    def verify_types(self) -> None:
        if self.b.type.shape[0] != 4 * self.type.shape[0]:
            raise self.error(
                "failed to verify that res has the same number of elements as operand b"
            )


class Sdot2d(Op, name="arm_neon.2d.sdot", traits=PURE):
    """Adds to each lane of `a` the signed dot product of a row of `b` and of `c`."""

    a: Value = operand(_SUMS)
    b: Value = operand(_ROWS)
    c: Value = operand(_ROWS)
    res: Value = result(_SUMS)
    syntax = _DOT_SYNTAX

    def verify_types(self) -> None:
        shape = self.b.type.shape
        if len(shape) != 2:
            raise self.error("failed to verify that operand `b` should be 2-dimensional")
        if shape[1] != 4:
            raise self.error("failed to verify that operand `b` should have 4 columns")
        if shape[0] != self.type.shape[0]:
            raise self.error(
                "failed to verify that operand `b` should have as many rows as the size of "
                "operand `a`"
            )


class MatrixProduct(NeonIntrinsic):
    """acc + src1 * transpose(src2), for matrices of two rows each."""

    acc: Value = operand(_INTEGER_SUMS)
    src1: Value = operand(_INTEGER_FACTORS)
    src2: Value = operand(_INTEGER_FACTORS)
    res: Value = result(_INTEGER_SUMS)
    syntax = "$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($res)"
    overloads = "r 1"


class Smmla(MatrixProduct, name="arm_neon.intr.smmla"):
    """Accumulates the product of 2x8 matrices of signed bytes."""


class Ummla(MatrixProduct, name="arm_neon.intr.ummla"):
    """Accumulates the product of 2x8 matrices of unsigned bytes."""


class Usmmla(MatrixProduct, name="arm_neon.intr.usmmla"):
    """Accumulates the product of 2x8 matrices of unsigned and of signed bytes."""


class Bfmmla(MatrixProduct, name="arm_neon.intr.bfmmla"):
    """Accumulates the product of 2x4 matrices of `bf16`."""

    acc: Value = operand(_FLOAT_SUMS)
    src1: Value = operand(_FLOAT_FACTORS)
    src2: Value = operand(_FLOAT_FACTORS)
    res: Value = result(_FLOAT_SUMS)
    overloads = ""
