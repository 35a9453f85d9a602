"""Matrices that the threads of a subgroup hold together."""

from __future__ import annotations

from pyopt.define import Same, attribute, attrs, operand, optional_attribute, result
from pyopt.define.types import i32
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.ops.base import Instruction
from pyopt.ir import PURE, Type, Value

MATRIX_NEEDS = ("SPV_KHR_cooperative_matrix", "CooperativeMatrixKHR")

_MATRIX = Same(types.matrix)
_HOW = "$stride `,` $layout (`,` $memory_access^)? (`,` $alignment^)? attr-dict `:` type(operands)"


def _matrix(type: Type) -> types.MatrixType:
    assert isinstance(type, types.MatrixType)
    return type


class MatrixAccess(Instruction):
    pointer: Value = operand(types.pointer)
    always_needs = ("v1.6", *MATRIX_NEEDS)

    def verify_types(self) -> None:
        pointee = types.pointer_of(self.pointer.type).pointee
        if not types.scalars.accepts(pointee):
            raise self.error(
                f"Pointer must point to a scalar or vector type but provided '{pointee}'"
            )
        is_aligned = "Aligned" in getattr(self.attr("memory_operand"), "value", ())
        if is_aligned and self.attr("alignment") is None:
            raise self.error("missing value for the 'Aligned' memory operand")
        if not is_aligned and self.attr("alignment") is not None:
            raise self.error("found alignment attribute for non-'Aligned' memory operand")


class MatrixLoad(MatrixAccess, name="spirv.KHR.CooperativeMatrixLoad"):
    """Reads a matrix whose rows or columns are `stride` pointees apart."""

    layout: str = attribute(enums.matrix_layout, name="matrix_layout")
    stride: Value = operand(types.integer)
    memory_access: frozenset[str] | None = optional_attribute(
        enums.memory_access, name="memory_operand"
    )
    alignment: int | None = optional_attribute(attrs.i32)
    result: Value = result(types.matrix)
    syntax = f"$pointer `,` {_HOW} `->` type($result)"
    opcode = 4457


class MatrixStore(MatrixAccess, name="spirv.KHR.CooperativeMatrixStore"):
    """Writes a matrix with its rows or columns `stride` pointees apart."""

    matrix: Value = operand(types.matrix, name="object")
    layout: str = attribute(enums.matrix_layout, name="matrix_layout")
    stride: Value = operand(types.integer)
    memory_access: frozenset[str] | None = optional_attribute(
        enums.memory_access, name="memory_operand"
    )
    alignment: int | None = optional_attribute(attrs.i32)
    syntax = f"$pointer `,` $matrix `,` {_HOW}"
    opcode = 4458


class MatrixMulAdd(Instruction, name="spirv.KHR.CooperativeMatrixMulAdd", traits=PURE):
    """a * b + c. Integers are unsigned, unless `flags` say otherwise."""

    a: Value = operand(types.matrix)
    b: Value = operand(types.matrix)
    c: Value = operand(_MATRIX)
    flags: frozenset[str] | None = optional_attribute(enums.matrix_operands, name="matrix_operands")
    result: Value = result(_MATRIX)
    syntax = "$a `,` $b `,` $c (`,` $flags^)? attr-dict `:` type($a) `,` type($b) `->` type($c)"
    opcode = 4459
    always_needs = ("v1.6", *MATRIX_NEEDS)

    def verify_types(self) -> None:
        a, b, c = matrices = list(map(_matrix, self.operand_types))
        for index, (matrix, use) in enumerate(zip(matrices, enums.MATRIX_USE.cases)):
            if matrix.use != use:
                raise self.error(f"operand #{index} must be of use '{use}'")
        if len({a.scope, b.scope, c.scope}) > 1:
            raise self.error("matrix scope mismatch")
        sizes = {"M": {a.rows, c.rows}, "N": {b.columns, c.columns}, "K": {a.columns, b.rows}}
        for name, given in sizes.items():
            if len(given) > 1:
                raise self.error(f"matrix size mismatch on dimension '{name}'")
        if self.flags is not None and not all(types.integer.accepts(m.element) for m in matrices):
            raise self.error("Matrix Operands require all matrix element types to be Integer Types")


class MatrixLength(Instruction, name="spirv.KHR.CooperativeMatrixLength", traits=PURE):
    """How many elements of such a matrix each thread holds."""

    matrix_type: Type = attribute(attrs.any_type, name="cooperative_matrix_type")
    result: Value = result(i32)
    syntax = "attr-dict `:` $matrix_type"
    opcode = 4460
    always_needs = ("v1.6", *MATRIX_NEEDS)

    def verify_types(self) -> None:
        if not types.matrix.accepts(self.matrix_type):
            raise self.error(f"needs a cooperative matrix type, not '{self.matrix_type}'")


class MatrixTimesScalar(Instruction, name="spirv.MatrixTimesScalar", traits=PURE):
    """Scales each element."""

    matrix: Value = operand(_MATRIX)
    scalar: Value = operand(types.real)
    result: Value = result(_MATRIX)
    syntax = "operands attr-dict `:` type($matrix) `,` type($scalar)"
    opcode = 143
    always_needs = ("Matrix",)

    def verify_types(self) -> None:
        if _matrix(self.type).element is not self.scalar.type:
            raise self.plain_error(
                "input matrix components' type and scaling value must have the same type"
            )
