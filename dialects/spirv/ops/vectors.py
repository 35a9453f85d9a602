"""Ops that treat a vector as a whole."""

from __future__ import annotations

from pyopt.define import (
    Derived,
    Same,
    TypeConstraint,
    attribute,
    operand,
    optional_attribute,
    result,
)
from pyopt.define.types import f32, i32
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.attributes import i32_array
from pyopt.dialects.spirv.ops.base import Instruction, instruction
from pyopt.hints import Sequence
from pyopt.ir import (
    COMMUTATIVE,
    PURE,
    Value,
    VectorType,
)
from pyopt.ir.classes import op_subclass

_VECTOR = Same(types.vector)
_ELEMENT = Derived(
    types.scalar, "vector", lambda type: type.element_type, "type matches element type of 'vector'"
)
_REALS = Same(types.reals)
_INTEGERS = Same(types.integers)
_SUM = Same(types.integer)
_RESULT = "attr-dict `:` type($vector) `->` type($result)"


class VectorExtractDynamic(Instruction, name="spirv.VectorExtractDynamic", traits=PURE):
    """The element at a computed position."""

    vector: Value = operand(types.vector)
    position: Value = operand(types.integer, name="index")
    result: Value = result(_ELEMENT)
    syntax = "$vector `[` $position `]` attr-dict `:` type($vector) `,` type($position)"
    opcode = 77


class VectorInsertDynamic(Instruction, name="spirv.VectorInsertDynamic", traits=PURE):
    """A vector with the element at a computed position replaced."""

    vector: Value = operand(_VECTOR)
    component: Value = operand(_ELEMENT)
    position: Value = operand(types.integer, name="index")
    result: Value = result(_VECTOR)
    syntax = """$component `,` $vector `[` $position `]` attr-dict `:` type($vector) `,`
        type($position)"""
    opcode = 78


class VectorShuffle(Instruction, name="spirv.VectorShuffle", traits=PURE):
    """Elements chosen from two vectors."""

    first: Value = operand(types.vector, name="vector1")
    second: Value = operand(types.vector, name="vector2")
    components: Sequence[int] = attribute(i32_array)
    result: Value = result(types.vector)
    syntax = """attr-dict $components $first `,` $second `:` type($first) `,` type($second) `->`
        type($result)"""
    opcode = 79

    def verify_types(self) -> None:
        if self.type.num_elements != len(self.components):
            raise self.error(
                f"result type element count ({self.type.num_elements}) mismatch with the number "
                f"of component selectors ({len(self.components)})"
            )
        total = sum([type.num_elements for type in self.operand_types])
        for index in self.components:
            if not -1 <= index < total:
                raise self.error(
                    f"component selector {index} out of range: expected to be in [0, {total}) or "
                    "0xffffffff"
                )


class Dot(Instruction, name="spirv.Dot", traits=PURE):
    """The dot product of two vectors of floats."""

    vector: Value = operand(_VECTOR, name="vector1")
    other: Value = operand(_VECTOR, name="vector2")
    result: Value = result(_ELEMENT)
    syntax = "operands attr-dict `:` type($vector) `->` type($result)"
    opcode = 148


class VectorTimesScalar(Instruction, name="spirv.VectorTimesScalar", traits=PURE):
    """Scales each element of a vector of floats."""

    vector: Value = operand(types.vector_of(types.real))
    scalar: Value = operand(types.real)
    result: Value = result(types.vector_of(types.real))
    syntax = "operands attr-dict `:` `(` type(operands) `)` `->` type($result)"
    opcode = 142

    def verify_types(self) -> None:
        if self.vector.type is not self.type:
            raise self.error("vector operand and result type mismatch")
        if self.scalar.type is not self.type.element_type:
            raise self.error("scalar operand and result element type match")


class Measure(Instruction, traits=PURE):
    vector: Value = operand(_REALS, name="operand")
    result: Value = result(types.real)

    def verify_types(self) -> None:
        if self.type is not self.vector.type.element_type:
            raise self.error("failed to verify that result type must match operand element type")


class Length(Measure):
    """The Euclidean length."""

    syntax = f"$vector {_RESULT}"


class Distance(Measure):
    """The Euclidean distance."""

    other: Value = operand(_REALS, name="p1")
    syntax = "operands attr-dict `:` type($vector) `,` type($other) `->` type($result)"


class BaseIntegerDot(Instruction, traits=PURE):
    """With a `format`, the operands are integers that hold four of 8 bits each."""

    vector: Value = operand(_INTEGERS, name="vector1")
    other: Value = operand(_INTEGERS, name="vector2")
    result: Value = result(_SUM)

    def verify_types(self) -> None:
        type, is_packed = self.vector.type, self.attr("format") is not None
        if isinstance(type, VectorType) and is_packed:
            raise self.error(f"with invalid format attribute for vector operands of type '{type}'")
        if not isinstance(type, VectorType) and not is_packed:
            raise self.error("requires Packed Vector Format attribute for integer vector operands")
        if is_packed and type.width != 32:
            raise self.error(
                "with specified Packed Vector Format (PackedVectorFormat4x8Bit) requires integer "
                "vector operands to be 32-bits wide"
            )
        bits = (types.member_count(type) or 1) * type.element_type.width
        if not is_packed and type.element_type.width > self.type.width:
            raise self.error(
                f"result type has insufficient bit-width ({self.type.width} bits) for the "
                f"specified vector operand type ({bits} bits)"
            )

    def needs(self) -> list[str]:
        type = self.vector.type
        is_bytes = types.member_count(type) == 4 and type.element_type.width == 8
        inputs = "4x8BitPacked" if self.attr("format") else "4x8Bit" if is_bytes else "All"
        return ["SPV_KHR_integer_dot_product", "DotProduct", f"DotProductInput{inputs}"]


class IntegerDot(BaseIntegerDot):
    """The dot product of two vectors of integers."""

    format: str | None = optional_attribute(enums.packed_format)
    syntax = f"$vector `,` $other (`,` $format^)? {_RESULT}"


class SaturatingDot(BaseIntegerDot):
    """Adds the dot product of two vectors of integers to a sum, without wrapping."""

    accumulator: Value = operand(_SUM)
    format: str | None = optional_attribute(enums.packed_format)
    syntax = f"$vector `,` $other `,` $accumulator (`,` $format^)? {_RESULT}"


class Packing(Instruction, traits=PURE):
    """Converts between floats and their short forms, packed in one integer."""

    syntax = "attr-dict $value `:` type($value) `->` type($result)"


def _packing(name: str, opcode: int, source: TypeConstraint, made: TypeConstraint) -> type[Packing]:
    fields = {"value": operand(source, name="operand"), "result": result(made)}
    family = op_subclass("Packing", (Packing,), {"__doc__": Packing.__doc__, **fields})
    return instruction(family, name, opcode)


GLLength = instruction(Length, "GL.Length", 66)
GLDistance = instruction(Distance, "GL.Distance", 67)
SDot = instruction(IntegerDot, "SDot", 4450, traits=COMMUTATIVE)
UDot = instruction(IntegerDot, "UDot", 4451, traits=COMMUTATIVE)
SUDot = instruction(IntegerDot, "SUDot", 4452)
SDotAccSat = instruction(SaturatingDot, "SDotAccSat", 4453)
UDotAccSat = instruction(SaturatingDot, "UDotAccSat", 4454)
SUDotAccSat = instruction(SaturatingDot, "SUDotAccSat", 4455)
GLPackSnorm4x8 = _packing("GL.PackSnorm4x8", 54, types.vector_of(f32, 4), i32)
GLPackHalf2x16 = _packing("GL.PackHalf2x16", 58, types.vector_of(f32, 2), i32)
GLUnpackHalf2x16 = _packing("GL.UnpackHalf2x16", 62, i32, types.vector_of(f32, 2))
GLUnpackSnorm4x8 = _packing("GL.UnpackSnorm4x8", 63, i32, types.vector_of(f32, 4))
