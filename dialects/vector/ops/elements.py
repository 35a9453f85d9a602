"""Ops that make vectors, and that read, replace and print their elements."""

from __future__ import annotations

from pyopt.define import (
    Op,
    TypeConstraint,
    attribute,
    attrs,
    operand,
    optional,
    optional_attribute,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_float, any_integer, any_of, any_type, any_vector, index
from pyopt.dialects.vector.attributes import print_punctuation
from pyopt.dialects.vector.constraints import fixed_vector, same, verify_same_elements
from pyopt.dialects.vector.shapes import (
    broadcast_conflict,
    dim_text,
    dims_of,
    vector_or_scalar_of,
)
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, merge_mixed, split_mixed
from pyopt.ir import DYNAMIC, INDEX, PURE, WRITE, Effect, Type, Value, VectorType

POISON_INDEX = -1
"""A position, or an entry of a shuffle's mask, that makes the result poison."""

_DEST = same(any_vector, "dest, result")
_index_row = TypeConstraint(
    "vector of index values of ranks 1",
    lambda type: type.rank == 1 and type.element_type is INDEX,
    VectorType,
)
_printable = TypeConstraint("", any_of(any_vector, any_integer, index, any_float).accepts)


class VectorScale(Op, name="vector.vscale", traits=PURE):
    """What the sizes of scalable dimensions are multiplied by on this machine."""

    res: Value = result(index, hint="vscale")
    syntax = "attr-dict"


class Step(Op, name="vector.step", traits=PURE):
    """The vector 0, 1, 2, ..."""

    result: Value = result(_index_row)
    syntax = "attr-dict `:` type($result)"


class Broadcast(Op, name="vector.broadcast", traits=PURE):
    """A scalar or vector repeated along new leading dimensions and along its unit dimensions."""

    source: Value = operand(any_type)
    vector: Value = result(any_vector)
    syntax = "$source attr-dict `:` type($source) `to` type($vector)"

    def verify_types(self) -> None:
        verify_same_elements(self, self.source, "source operand")
        source = self.source.type
        if source is self.type.element_type:
            return
        if not isinstance(source, VectorType):
            raise self.error("source type is not a vector")
        if source.rank > self.type.rank:
            raise self.error("source rank higher than destination rank")
        if conflict := broadcast_conflict(source, self.type):
            have, want = map(dim_text, conflict)
            raise self.error(f"dimension mismatch ({have} vs. {want})")


class FromElements(Op, name="vector.from_elements", traits=PURE):
    """A vector of the given elements, in row-major order."""

    elements: Sequence[Value] = variadic(any_type)
    dest: Value = result(fixed_vector)

    def verify_types(self) -> None:
        _verify_elements(self, self.type, self.operand_types, "dest")


class ToElements(Op, name="vector.to_elements", traits=PURE):
    """All the elements of a vector, in row-major order."""

    source: Value = operand(any_vector)
    elements: Sequence[Value] = results(any_type)
    syntax = "$source attr-dict `:` type($source)"

    def infer_types(self) -> list[Type]:
        return [self.source.type.element_type] * self.source.type.num_elements

    def verify_types(self) -> None:
        _verify_elements(self, self.source.type, self.types, "source")


def _verify_elements(op: Op, vector: Type, elements: Sequence[Type], role: str) -> None:
    if len(elements) != vector.num_elements or set(elements) != {vector.element_type}:
        raise op.error(
            f"failed to verify that shaped type '{role}' matches 'elements' element count and types"
        )


class Extract(Op, name="vector.extract", traits=PURE):
    """The element or subvector at a position in the leading dimensions."""

    source: Value = operand(any_vector)
    dynamic_position: Sequence[Value] = variadic(index)
    static_position: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(any_type)
    syntax = """$source `` custom<index_list>($dynamic_position, $static_position) attr-dict
        `:` type($result) `from` type($source)"""

    @staticmethod
    def at(source: Value, position: Sequence[Mixed]) -> Extract:
        numbers, values = split_mixed(position)
        return Extract(source, values, numbers)

    @property
    def position(self) -> list[Mixed]:
        return merge_mixed(self.static_position, self.dynamic_position)

    def infer_types(self) -> list[Type]:
        source = self.source.type
        rest = dims_of(source)[len(self.static_position) :]
        return [vector_or_scalar_of(rest, source.element_type)]

    def verify_types(self) -> None:
        verify_same_elements(self, self.source, "operand")
        if _is_0d_vector(self.type):
            raise self.plain_error("expected a scalar instead of a 0-d vector as the result type")
        _verify_dynamic_count(self)
        if len(self.static_position) > self.source.type.rank:
            raise self.error("expected position attribute of rank no greater than vector rank")
        _verify_in_bounds(self, self.source.type, "vector dimension or poison (-1)")

    def verify_regions(self) -> None:
        (inferred,) = self.infer_types()
        type = self.type
        # A scalar and a vector of one element may stand for each other.
        if inferred is not type and {inferred.shape, type.shape} != {(), (1,)}:
            raise self.error(
                f"inferred type(s) '{inferred}' are incompatible with return type(s) of "
                f"operation '{type}'"
            ).followed_by(self.error("failed to infer returned types"))


class Insert(Op, name="vector.insert", traits=PURE):
    """A vector with the element or subvector at a position in the leading dimensions replaced."""

    value_to_store: Value = operand(any_type, name="valueToStore")
    dest: Value = operand(_DEST)
    dynamic_position: Sequence[Value] = variadic(index)
    static_position: Sequence[int] = attribute(attrs.dense_i64_array)
    result: Value = result(_DEST)
    syntax = """$value_to_store `,` $dest custom<index_list>($dynamic_position, $static_position)
        attr-dict `:` type($value_to_store) `into` type($dest)"""

    @staticmethod
    def at(value: Value, dest: Value, position: Sequence[Mixed]) -> Insert:
        numbers, values = split_mixed(position)
        return Insert(value, dest, values, numbers)

    @property
    def position(self) -> list[Mixed]:
        return merge_mixed(self.static_position, self.dynamic_position)

    def verify_types(self) -> None:
        verify_same_elements(self, self.value_to_store, "source operand")
        stored, count, rank = self.value_to_store.type, len(self.static_position), self.type.rank
        if _is_0d_vector(stored):
            raise self.plain_error(
                "expected a scalar instead of a 0-d vector as the source operand"
            )
        _verify_dynamic_count(self)
        if count > rank:
            raise self.error("expected position attribute of rank no greater than dest vector rank")
        if not isinstance(stored, VectorType):
            if count != rank:
                raise self.error("expected position attribute rank to match the dest vector rank")
        elif count + stored.rank != rank:
            raise self.error(
                "expected position attribute rank + source rank to match dest vector rank"
            )
        _verify_in_bounds(self, self.type, "dest vector dimension")


def _is_0d_vector(type: Type) -> bool:
    return isinstance(type, VectorType) and not type.shape


def _verify_dynamic_count(op: Extract | Insert) -> None:
    if op.static_position.count(DYNAMIC) != len(op.dynamic_position):
        raise op.error(
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding "
            "dynamic position) -- this can only happen due to an incorrect fold/rewrite"
        )


def _verify_in_bounds(op: Extract | Insert, whole: Type, limit: str) -> None:
    for number, (position, size) in enumerate(zip(op.static_position, whole.shape), 1):
        if position != DYNAMIC and not POISON_INDEX <= position < size:
            raise op.error(
                f"expected position attribute #{number} to be a non-negative integer smaller than "
                f"the corresponding {limit}"
            )


class Print(Op, name="vector.print"):
    """Writes a number or vector and then punctuation, or a string, to standard output."""

    source: Value | None = optional(_printable)
    punctuation: str = attribute(print_punctuation, default="newline")
    string_literal: str | None = optional_attribute(attrs.string, name="stringLiteral")
    syntax = """($source^ `:` type($source))?
        oilist(`str` $string_literal | `punctuation` $punctuation) attr-dict"""

    def effects(self) -> list[Effect]:
        return [Effect(WRITE)]

    def verify_types(self) -> None:
        if self.string_literal is not None and (self.uses or self.punctuation != "newline"):
            raise self.error(
                "failed to verify that `source` or `punctuation` are not set when printing strings"
            )
