"""Variables, and the ways to reach and change them."""

from __future__ import annotations

from pyopt.define import Derived, Op, TypeConstraint, attribute, attrs, operand, result, variadic
from pyopt.define.types import any_of, any_type
from pyopt.dialects.emitc.ops.expressions import Subexpression, verify_initial_value
from pyopt.dialects.emitc.types import (
    ArrayType,
    LValueType,
    PointerType,
    array,
    c_type,
    initial_value,
    is_integral,
    lvalue,
    opaque,
    place,
    pointer,
)
from pyopt.hints import Sequence
from pyopt.ir import ALLOCATE, READ, WRITE, Attribute, Value


class Variable(Op, name="emitc.variable"):
    """A local variable. An empty opaque `value` leaves it uninitialized."""

    value: Attribute = attribute(initial_value)
    result: Value = result(place, effects=ALLOCATE)

    def verify_types(self) -> None:
        verify_initial_value(self, self.value)


_HELD = "result type matches value type of 'operand'"


class Load(Subexpression, name="emitc.load"):
    """The value that a place holds."""

    source: Value = operand(lvalue, name="operand", effects=READ)
    result: Value = result(Derived(any_type, "source", lambda type: type.held, _HELD))
    syntax = "$source attr-dict `:` type($source)"
    precedence = 16

    @property
    def has_side_effects(self) -> bool:
        return True


class Assign(Op, name="emitc.assign"):
    """`a = b`."""

    target: Value = operand(lvalue, name="var", effects=WRITE)
    value: Value = operand(c_type)
    syntax = "$value `:` type($value) `to` $target `:` type($target) attr-dict"

    def verify(self) -> None:
        type = self.target.type
        assert isinstance(type, LValueType)
        if self.target.producer is None:
            raise self.error("cannot assign to block argument")
        if type.held is not self.value.type:
            raise self.error(
                f"requires value's type ('{self.value.type}') to match variable's type "
                f"('{type.held}')\n  variable: {self.target.producer}\n  value: "
                f"{self.value.producer or 'a block argument'}\n"
            )


class AddressOf(Subexpression, name="emitc.address_of"):
    """`&a`."""

    source: Value = operand(lvalue, name="reference")
    result: Value = result(
        Derived(
            pointer,
            "source",
            lambda t: PointerType(t.held),
            "input and result reference the same type",
        )
    )
    syntax = "$source `:` qualified(type($source)) attr-dict"
    precedence = 15


class Dereference(Op, name="emitc.dereference"):
    """`*p`."""

    address: Value = operand(pointer, name="pointer")
    result: Value = result(
        Derived(
            lvalue,
            "address",
            lambda t: LValueType(t.pointee),
            "input and result reference the same type",
        )
    )
    syntax = "$address `:` qualified(type($address)) attr-dict"


def _lvalue_of(held: TypeConstraint) -> TypeConstraint:
    summary = f"emitc.lvalue of {held.summary} values"
    return TypeConstraint(summary, lambda type: held.accepts(type.held), LValueType)


class Member(Op, name="emitc.member"):
    """`a.member`."""

    member: str = attribute(attrs.string)
    owner: Value = operand(_lvalue_of(opaque), name="operand")
    result: Value = result(place)


class MemberOfPointer(Op, name="emitc.member_of_ptr"):
    """`p->member`."""

    member: str = attribute(attrs.string)
    owner: Value = operand(_lvalue_of(any_of(opaque, pointer)), name="operand")
    result: Value = result(place)


class Subscript(Op, name="emitc.subscript"):
    """`a[i][j]`."""

    base: Value = operand(any_of(array, opaque, pointer), name="value")
    indices: Sequence[Value] = variadic(c_type)
    result: Value = result(lvalue)
    syntax = "$base `[` $indices `]` attr-dict `:` functional-type(operands, results)"

    def verify_types(self) -> None:
        base, count = self.base.type, len(self.indices)
        if isinstance(base, ArrayType):
            kind, noun, element = "array", "element", base.element
            if count != len(base.sizes):
                raise self.error(
                    f"on array operand requires number of indices ({count}) to match the rank of "
                    f"the array type ({len(base.sizes)})"
                )
        elif isinstance(base, PointerType):
            kind, noun, element = "pointer", "pointee", base.pointee
            if count != 1:
                raise self.error(f"on pointer operand requires one index operand, but got {count}")
        else:
            return
        for position, type in enumerate(self.operand_types[1:]):
            if not is_integral(type):
                which = f" {position}" if kind == "array" else ""
                raise self.error(
                    f"on {kind} operand requires index operand{which} to be integer-like, but got "
                    f"'{type}'"
                )
        assert isinstance(self.type, LValueType)
        if element is not self.type.held:
            raise self.error(
                f"on {kind} operand requires {noun} type ('{element}') and result type "
                f"('{self.type.held}') to match"
            )
