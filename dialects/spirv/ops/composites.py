"""Constants, and ops that build and take apart vectors, arrays and structs."""

from __future__ import annotations

from pyopt.define import Derived, Same, attribute, attrs, operand, result, variadic
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.attributes import i32_array
from pyopt.dialects.spirv.ops.base import Instruction
from pyopt.hints import Sequence
from pyopt.ir import (
    CONSTANT,
    I1,
    PURE,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Type,
    Value,
    VectorType,
    pure,
)

_COMPOSITE = Same(types.composite)
_VECTOR = Same(types.vector)
_ELEMENT = Derived(
    types.scalar, "vector", lambda type: type.element_type, "type matches element type of 'vector'"
)


def fits(value: Attribute, type: Type) -> bool:
    """Whether a constant of `type` can have this `value`."""
    if isinstance(value, ArrayAttr) and isinstance(type, types.ArrayType):
        return len(value.items) == type.length and all(fits(v, type.element) for v in value.items)
    if isinstance(value, DenseElementsAttr) and isinstance(type, types.ArrayType):
        count, element = type.length, type.element
        while isinstance(element, types.ArrayType):
            count, element = count * element.length, element.element
        return value.type.element_type is element and value.type.num_elements == count
    return isinstance(value, IntegerAttr | FloatAttr | DenseElementsAttr) and value.type is type


def extracted_type(type: Type, indices: Sequence[int]) -> Type | str:
    """The type of the member at `indices`, or why there is none."""
    if not indices:
        return "expected at least one index for spirv.CompositeExtract"
    for index in indices:
        if not types.is_composite(type):
            return f"cannot extract from non-composite type '{type}' with index {index}"
        count = types.member_count(type)
        if count is not None and not 0 <= index < count:
            return f"index {index} out of bounds for '{type}'"
        type = types.member_type(type, index)
    return type


class Constant(Instruction, name="spirv.Constant", traits=PURE | CONSTANT):
    """A scalar, vector or array that is known."""

    value: Attribute = attribute(attrs.any_attribute)
    result: Value = result(types.any_value, name="constant")

    def verify_types(self) -> None:
        if not fits(self.value, self.type):
            raise self.error(
                f"result type ('{self.type}') does not match value type ('{self.value.type}')"
            )

    @pure
    def result_names(self) -> Sequence[str | None]:
        value, type = self.value, self.type
        if isinstance(value, IntegerAttr):
            truth = "true" if value.value else "false"
            return [truth if type is I1 else f"cst{value.value}_{type}"]
        if isinstance(type, VectorType):
            return [f"cst_vec_{type.shape[0]}x{type.element_type}"]
        return [f"cst_{type}" if types.is_scalar(type) else "cst"]


class Undef(Instruction, name="spirv.Undef", traits=PURE):
    """Any value of its type."""

    result: Value = result(types.any_value)
    syntax = "attr-dict `:` type($result)"
    opcode = 1


class CompositeConstruct(Instruction, name="spirv.CompositeConstruct", traits=PURE):
    """A composite of its members. A vector may also be made of shorter ones."""

    constituents: Sequence[Value] = variadic(types.any_value)
    result: Value = result(types.composite)
    syntax = "$constituents attr-dict `:` `(` type($constituents) `)` `->` type($result)"
    opcode = 80

    def verify_types(self) -> None:
        given, count = self.operand_types, types.member_count(self.type)
        if isinstance(self.type, VectorType):
            given = [t.element_type for t in given for _ in range(types.member_count(t) or 1)]
        if len(given) != count:
            raise self.error(
                f"has incorrect number of operands: expected {count}, but provided {len(given)}"
            )
        for index, type in enumerate(given):
            if type is not (due := types.member_type(self.type, index)):
                raise self.error(
                    f"operand type mismatch: expected operand type '{due}', but provided '{type}'"
                )


class CompositeExtract(Instruction, name="spirv.CompositeExtract", traits=PURE):
    """One member of a composite."""

    composite: Value = operand(types.composite)
    indices: Sequence[int] = attribute(i32_array)
    result: Value = result(types.any_value, name="component")
    opcode = 81

    def verify_types(self) -> None:
        due = extracted_type(self.composite.type, self.indices)
        if isinstance(due, str):
            raise self.plain_error(due)
        if due is not self.type:
            raise self.error(f"invalid result type: expected '{due}' but provided '{self.type}'")


class CompositeInsert(Instruction, name="spirv.CompositeInsert", traits=PURE):
    """A composite with one member replaced."""

    member: Value = operand(types.any_value, name="object")
    composite: Value = operand(_COMPOSITE)
    indices: Sequence[int] = attribute(i32_array)
    result: Value = result(_COMPOSITE)
    syntax = (
        "$member `,` $composite `` $indices attr-dict `:` type($member) `into` type($composite)"
    )
    opcode = 82

    def verify_types(self) -> None:
        due = extracted_type(self.type, self.indices)
        if isinstance(due, str):
            raise self.plain_error(due)
        if due is not self.member.type:
            raise self.error(
                f"object operand type should be '{due}', but found '{self.member.type}'"
            )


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
