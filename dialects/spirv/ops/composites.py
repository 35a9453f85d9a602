"""Ops that build and take apart vectors, matrices, arrays and structs."""

from __future__ import annotations

from pyopt.define import Same, attribute, operand, result, variadic
from pyopt.dialects.spirv import types
from pyopt.dialects.spirv.attributes import i32_array
from pyopt.dialects.spirv.ops.base import Instruction
from pyopt.hints import Sequence
from pyopt.ir import (
    PURE,
    Type,
    Value,
    VectorType,
)

_COMPOSITE = Same(types.composite)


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


class CompositeConstruct(Instruction, name="spirv.CompositeConstruct", traits=PURE):
    """A composite of its members. A vector may join shorter ones; a matrix repeats one scalar."""

    constituents: Sequence[Value] = variadic(types.any_value)
    result: Value = result(types.composite)
    syntax = "$constituents attr-dict `:` `(` type($constituents) `)` `->` type($result)"
    opcode = 80

    def verify_types(self) -> None:
        given, count = self.operand_types, types.member_count(self.type)
        count = 1 if isinstance(self.type, types.MatrixType) else count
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
