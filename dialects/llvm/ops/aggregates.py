"""Reading and replacing the parts of structs, arrays and vectors."""

from __future__ import annotations

from pyopt.define import Derived, Op, Same, attribute, attrs, operand, result
from pyopt.define.types import signless_integer
from pyopt.dialects.llvm.constraints import aggregate, compatible, primitive, vector
from pyopt.dialects.llvm.types import ArrayType, StructType, is_compatible, is_vector
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import PURE, Type, Value, VectorType, pure

if TYPE_CHECKING:
    from pyopt.syntax import Parser, Printer

_members: dict[tuple[Type, Sequence[int]], Type] = {}


def member_type(container: Type, position: Sequence[int]) -> Type:
    """The type at `position` in nested structs and arrays. Raises LookupError if there is none."""
    key = (container, tuple(position))
    member = _members.get(key)
    if member is not None:
        return member
    if not is_compatible(container):
        raise LookupError(f"expected LLVM IR Dialect type, got '{container}'")
    member = container
    for index in position:
        if isinstance(member, ArrayType) and 0 <= index < member.size:
            member = member.element
        elif isinstance(member, StructType) and 0 <= index < len(member.fields):
            member = member.fields[index]
        elif isinstance(member, ArrayType | StructType):
            raise LookupError(f"position out of bounds: {index}")
        else:
            raise LookupError(f"expected LLVM IR structure/array type, got: '{member}'")
    _members[key] = member
    return member


@pure
def parse_member_type(p: Parser, container: Type, position: Sequence[int]) -> Type:
    try:
        return member_type(container, position)
    except LookupError as error:
        raise p.error(str(error)) from None


@pure
def print_member_type(p: Printer, *_implied: object) -> None:
    """The type is implied, though MLIR leaves a space for it."""


class ExtractValue(Op, name="llvm.extractvalue", traits=PURE):
    """A member of a struct or array."""

    container: Value = operand(aggregate)
    position: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(compatible, name="res")
    syntax = """$container `` $position attr-dict `:` type($container)
        custom<member_type>(type($result), ref(type($container)), ref($position))"""

    def infer_types(self) -> list[Type]:
        return [member_type(self.container.type, self.position)]

    def verify_types(self) -> None:
        container = self.container.type
        try:
            member = member_type(container, self.position)
        except LookupError as error:
            raise self.error(str(error)) from None
        if member is not self.type:
            raise self.error(
                f"Type mismatch: extracting from '{container}' should produce '{member}' but this "
                f"op returns '{self.type}'"
            )


_AGGREGATE = Same(aggregate)


class InsertValue(Op, name="llvm.insertvalue", traits=PURE):
    """A struct or array with one member replaced."""

    container: Value = operand(_AGGREGATE)
    value: Value = operand(primitive)
    position: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(_AGGREGATE, name="res")
    syntax = """$value `,` $container `` $position attr-dict `:` type($container)
        custom<member_type>(type($value), ref(type($container)), ref($position))"""

    def verify_types(self) -> None:
        try:
            member = member_type(self.type, self.position)
        except LookupError as error:
            raise self.error(str(error)) from None
        if member is not self.value.type:
            raise self.error(f"Type mismatch: cannot insert '{self.value.type}' into '{self.type}'")


def _element(type: Type) -> Type:
    return type.element_type


_VECTOR = Same(vector, "failed to verify that all of {res, vector} have same type")


class ExtractElement(Op, name="llvm.extractelement", traits=PURE):
    """An element of a vector."""

    vector: Value = operand(vector)
    position: Value = operand(signless_integer)
    result: Value = result(
        Derived(compatible, "vector", _element, "result type matches vector element type"),
        name="res",
    )
    syntax = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"


class InsertElement(Op, name="llvm.insertelement", traits=PURE):
    """A vector with one element replaced."""

    vector: Value = operand(_VECTOR)
    value: Value = operand(
        Derived(primitive, "vector", _element, "argument type matches vector element type")
    )
    position: Value = operand(signless_integer)
    result: Value = result(_VECTOR, name="res")
    syntax = "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"


def _shuffled(source: VectorType, mask: Sequence[int]) -> Type:
    return source.with_shape([len(mask)])


@pure
def parse_shuffled_type(p: Parser, source: VectorType, mask: Sequence[int]) -> Type:
    if not is_vector(source):
        raise p.error("expected an LLVM compatible vector type")
    if not mask:
        raise p.error("expected a mask with at least one element")
    return _shuffled(source, mask)


print_shuffled_type = print_member_type
_SHUFFLED = Same(vector, "failed to verify that all of {v1, v2} have same type")


class ShuffleVector(Op, name="llvm.shufflevector", traits=PURE):
    """The elements of two vectors, numbered as one, that a mask picks. -1 picks poison."""

    v1: Value = operand(_SHUFFLED)
    v2: Value = operand(_SHUFFLED)
    mask: Sequence[int] = attribute(attrs.dense_i32_array)
    result: Value = result(vector, name="res")
    syntax = """$v1 `,` $v2 $mask attr-dict `:` type($v1)
        custom<shuffled_type>(ref(type($v1)), type($result), ref($mask))"""

    def infer_types(self) -> list[Type]:
        return [_shuffled(self.v1.vector_type, self.mask)]

    def verify_types(self) -> None:
        if self.v1.vector_type.is_scalable and any(self.mask):
            raise self.error("expected a splat operation for scalable vectors")
