"""Ops that `--convert-vector-to-llvm=enable-arm-sve` turns into intrinsics."""

from __future__ import annotations

from pyopt.define import Derived, Op, Same, attribute, attrs, operand, result
from pyopt.define.types import index
from pyopt.dialects.arm_sve.constraints import (
    as_svbools,
    predicate,
    predicates,
    register,
    scalable_of,
)
from pyopt.dialects.vector.lane_types import lanes_of, mask_of
from pyopt.ir import COMMUTATIVE, F16, F32, F64, I8, I16, I32, I64, PURE, Value

_DOT_SUMS = Same(lanes_of([4, 2], I32, I64, scalable=True))
_DOT_FACTORS = Same(lanes_of([16, 8], I8, I16, scalable=True))
_MATRIX_SUMS = Same(lanes_of([4], I32, scalable=True))
_MATRIX_FACTORS = Same(lanes_of([16], I8, scalable=True))
_INTEGERS = Same(
    scalable_of(
        " or ".join(f"{n}-bit signless integer" for n in (8, 16, 32, 64)), I8, I16, I32, I64
    )
)
_FLOATS = Same(scalable_of("16-bit float or 32-bit float or 64-bit float", F16, F32, F64))
_REGISTER = Same(register)
_PREDICATE = Same(predicate)
_SVBOOLS = "expected corresponding svbool type widened to [16]xi1"


class DotProduct(Op, traits=PURE):
    acc: Value = operand(_DOT_SUMS)
    src1: Value = operand(_DOT_FACTORS)
    src2: Value = operand(_DOT_FACTORS)
    dst: Value = result(_DOT_SUMS)
    syntax = "$acc `,` $src1 `,` $src2 attr-dict `:` type($src1) `to` type($dst)"


class Sdot(DotProduct, name="arm_sve.sdot"):
    """Adds to each lane the signed dot product of four narrower lanes."""


class Udot(DotProduct, name="arm_sve.udot"):
    """Adds to each lane the unsigned dot product of four narrower lanes."""


class MatrixProduct(DotProduct):
    """acc + src1 * transpose(src2), for the matrices of two rows in each 128 bits."""

    acc: Value = operand(_MATRIX_SUMS)
    src1: Value = operand(_MATRIX_FACTORS)
    src2: Value = operand(_MATRIX_FACTORS)
    dst: Value = result(_MATRIX_SUMS)


class Smmla(MatrixProduct, name="arm_sve.smmla"):
    """Accumulates products of 2x8 matrices of signed bytes."""


class Ummla(MatrixProduct, name="arm_sve.ummla"):
    """Accumulates products of 2x8 matrices of unsigned bytes."""


class Usmmla(MatrixProduct, name="arm_sve.usmmla"):
    """Accumulates products of 2x8 matrices of unsigned and of signed bytes."""


class Masked(Op):
    """Arithmetic on the lanes that are set. The others are those of `src1`."""

    mask: Value = operand(mask_of("src1", "mask has i1 element type and same shape as operands"))
    src1: Value = operand(_INTEGERS)
    src2: Value = operand(_INTEGERS)
    res: Value = result(_INTEGERS)
    syntax = "$mask `,` $src1 `,` $src2 attr-dict `:` type($mask) `,` type($res)"


class MaskedFloats(Masked):
    src1: Value = operand(_FLOATS)
    src2: Value = operand(_FLOATS)
    res: Value = result(_FLOATS)


class MaskedAddI(Masked, name="arm_sve.masked.addi", traits=COMMUTATIVE):
    """The sum of integers, in the lanes that are set."""


class MaskedSubI(Masked, name="arm_sve.masked.subi"):
    """The difference of integers, in the lanes that are set."""


class MaskedMulI(Masked, name="arm_sve.masked.muli", traits=COMMUTATIVE):
    """The product of integers, in the lanes that are set."""


class MaskedDivSI(Masked, name="arm_sve.masked.divi_signed"):
    """The signed quotient of integers, in the lanes that are set."""


class MaskedDivUI(Masked, name="arm_sve.masked.divi_unsigned"):
    """The unsigned quotient of integers, in the lanes that are set."""


class MaskedAddF(MaskedFloats, name="arm_sve.masked.addf", traits=COMMUTATIVE):
    """The sum of floats, in the lanes that are set."""


class MaskedSubF(MaskedFloats, name="arm_sve.masked.subf"):
    """The difference of floats, in the lanes that are set."""


class MaskedMulF(MaskedFloats, name="arm_sve.masked.mulf", traits=COMMUTATIVE):
    """The product of floats, in the lanes that are set."""


class MaskedDivF(MaskedFloats, name="arm_sve.masked.divf"):
    """The quotient of floats, in the lanes that are set."""


class ConvertFromSvbool(Op, name="arm_sve.convert_from_svbool", traits=PURE):
    """Whole predicate registers as masks for wider lanes."""

    source: Value = operand(Derived(predicates, "result", as_svbools, _SVBOOLS))
    result: Value = result(predicates)
    syntax = "$source attr-dict `:` type($result)"


class ConvertToSvbool(Op, name="arm_sve.convert_to_svbool", traits=PURE):
    """Masks as whole predicate registers, which alone can be stored."""

    source: Value = operand(predicates)
    result: Value = result(Derived(predicates, "source", as_svbools, _SVBOOLS))
    syntax = "$source attr-dict `:` type($source)"


class ZipX2(Op, name="arm_sve.zip.x2", traits=PURE):
    """The lanes of two vectors in turn, as two vectors. It needs SME 2."""

    source_v1: Value = operand(_REGISTER, name="sourceV1")
    source_v2: Value = operand(_REGISTER, name="sourceV2")
    result_v1: Value = result(_REGISTER, name="resultV1", hint="resultV1")
    result_v2: Value = result(_REGISTER, name="resultV2", hint="resultV2")
    syntax = "$source_v1 `,` $source_v2 attr-dict `:` type($source_v1)"


class ZipX4(Op, name="arm_sve.zip.x4", traits=PURE):
    """The lanes of four vectors in turn, as four vectors. It needs SME 2."""

    source_v1: Value = operand(_REGISTER, name="sourceV1")
    source_v2: Value = operand(_REGISTER, name="sourceV2")
    source_v3: Value = operand(_REGISTER, name="sourceV3")
    source_v4: Value = operand(_REGISTER, name="sourceV4")
    result_v1: Value = result(_REGISTER, name="resultV1", hint="resultV1")
    result_v2: Value = result(_REGISTER, name="resultV2", hint="resultV2")
    result_v3: Value = result(_REGISTER, name="resultV3", hint="resultV3")
    result_v4: Value = result(_REGISTER, name="resultV4", hint="resultV4")
    syntax = """$source_v1 `,` $source_v2 `,` $source_v3 `,` $source_v4 attr-dict
        `:` type($source_v1)"""


class Psel(Op, name="arm_sve.psel", traits=PURE):
    """`p1` if the lane of `p2` at `position` is set, and otherwise no lanes."""

    p1: Value = operand(_PREDICATE)
    p2: Value = operand(predicate)
    position: Value = operand(index, name="index")
    result: Value = result(_PREDICATE)
    syntax = "$p1 `,` $p2 `[` $position `]` attr-dict `:` type($p1) `,` type($p2)"


class DupQLane(Op, name="arm_sve.dupq_lane", traits=PURE):
    """One 128-bit segment of a vector, in every segment."""

    src: Value = operand(_REGISTER)
    lane: int = attribute(attrs.i64)
    dst: Value = result(_REGISTER)
    syntax = "$src `[` $lane `]` attr-dict `:` type($dst)"
