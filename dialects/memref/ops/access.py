"""Reading and writing the elements of buffers."""

from __future__ import annotations

from _operator import attrgetter

from pyopt.define import (
    Derived,
    Op,
    Same,
    attribute,
    attrs,
    operand,
    optional_attribute,
    region,
    result,
    variadic,
)
from pyopt.define.types import (
    any_float,
    any_memref,
    any_of,
    any_type,
    index,
    ranked_memref,
    signless_integer,
)
from pyopt.dialects.arith.attributes import ATOMIC_RMW_KIND
from pyopt.dialects.memref.constraints import memref_of, valid_alignment
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import (
    INDEX,
    PURE,
    READ,
    RETURN_LIKE,
    TERMINATOR,
    WRITE,
    FloatType,
    MemRefType,
    Region,
    Value,
)
from pyopt.ir.effects import is_effect_free
from pyopt.ir.invariants import shapes_are_compatible

_ELEMENT = attrgetter("element_type")
_NUMBER = any_of(signless_integer, any_float)
_ATOMIC = Same(_NUMBER)
_LOCALITY = attrs.at_least(attrs.i32, 0).where("whose maximum value is 3", lambda hint: hint <= 3)
_FLOAT_KINDS = ("addf", "maximumf", "minimumf", "mulf")
_INTEGER_KINDS = ("addi", "andi", "maxs", "maxu", "mins", "minu", "muli", "ori", "xori")


class Load(Op, name="memref.load"):
    """Reads one element."""

    memref: Value = operand(ranked_memref, effects=READ)
    indices: Sequence[Value] = variadic(index, default=())
    nontemporal: bool = optional_attribute(attrs.boolean, default=False)
    alignment: int | None = optional_attribute(valid_alignment)
    invariant: bool = optional_attribute(attrs.boolean, default=False)
    result: Value = result(
        Derived(any_type, "memref", _ELEMENT, "result type matches element type of 'memref'")
    )
    syntax = "$memref `[` $indices `]` attr-dict `:` type($memref)"
    newer_attributes: ClassVar[tuple[str, ...]] = ("invariant",)

    def verify_types(self) -> None:
        rank, given = self.memref.type.rank, len(self.uses) - 1
        if given != rank:
            raise self.error(
                f"incorrect number of indices for load, expected {rank} but got {given}"
            )


class Store(Op, name="memref.store"):
    """Writes one element."""

    value: Value = operand(
        Derived(any_type, "memref", _ELEMENT, "type of 'value' matches element type of 'memref'")
    )
    memref: Value = operand(ranked_memref, effects=WRITE)
    indices: Sequence[Value] = variadic(index, default=())
    nontemporal: bool = optional_attribute(attrs.boolean, default=False)
    alignment: int | None = optional_attribute(valid_alignment)
    syntax = "$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"

    def verify_types(self) -> None:
        if len(self.uses) - 2 != self.memref.type.rank:
            raise self.error("store index operand count not equal to memref rank")


class Copy(Op, name="memref.copy"):
    """Copies all elements to a buffer of the same shape."""

    source: Value = operand(any_memref, effects=READ)
    target: Value = operand(any_memref, effects=WRITE)
    syntax = "$source `,` $target attr-dict `:` type($source) `to` type($target)"

    def verify_types(self) -> None:
        if self.source.type.element_type is not self.target.type.element_type:
            raise self.error("requires the same element type for all operands")
        if not shapes_are_compatible(self.operand_types):
            raise self.error("requires the same shape for all operands")


class Prefetch(Op, name="memref.prefetch"):
    """A hint that an element will be needed. `locality_hint` runs from 0 (once) to 3 (often)."""

    memref: Value = operand(ranked_memref, effects=WRITE)
    indices: Sequence[Value] = variadic(index)
    is_write: bool = attribute(attrs.boolean, name="isWrite")
    locality_hint: int = attribute(_LOCALITY, name="localityHint")
    is_data_cache: bool = attribute(attrs.boolean, name="isDataCache")

    def verify_types(self) -> None:
        if len(self.indices) != self.memref.type.rank:
            raise self.error("too few indices")


class AtomicRMW(Op, name="memref.atomic_rmw"):
    """Atomically combines an element with `value`, and gives the old element."""

    kind: str = attribute(ATOMIC_RMW_KIND.as_integer("kind"))
    value: Value = operand(_ATOMIC)
    memref: Value = operand(memref_of(_NUMBER), effects=READ | WRITE)
    indices: Sequence[Value] = variadic(index, default=())
    result: Value = result(_ATOMIC)
    syntax = """$kind $value `,` $memref `[` $indices `]` attr-dict
        `:` `(` type($value) `,` type($memref) `)` `->` type($result)"""

    def verify_types(self) -> None:
        if self.type is not self.memref.type.element_type:
            raise self.error("failed to verify that value type matches element type of memref")
        if len(self.indices) != self.memref.type.rank:
            raise self.error("expects the number of subscripts to be equal to memref rank")
        is_float = isinstance(self.type, FloatType)
        if self.kind in (_INTEGER_KINDS if is_float else _FLOAT_KINDS):
            due = "an integer" if is_float else "a floating-point"
            raise self.error(f"with kind '{self.kind}' expects {due} type")


class GenericAtomicRMW(Op, name="memref.generic_atomic_rmw"):
    """Atomically replaces an element by what the body makes of it, and gives the old element."""

    memref: Value = operand(memref_of(_NUMBER), effects=READ | WRITE)
    indices: Sequence[Value] = variadic(index, default=())
    result: Value = result(
        Derived(_NUMBER, "memref", _ELEMENT, "result type matches element type of memref")
    )
    body: Region = region(name="atomic_body")
    implicit_terminator = "memref.atomic_yield"

    @property
    def current_value(self) -> Value:
        return self.body.arguments[0]

    def after_construction(self) -> None:
        self.body.add_block([self.type])

    def verify(self) -> None:
        if self.body.is_empty or len(self.body.arguments) != 1:
            raise self.error("expected single number of entry block arguments")
        if self.current_value.type is not self.type:
            raise self.error("expected block argument of the same type result type")

    def verify_regions(self) -> None:
        for nested in self.body.walk(post_order=True):
            if not is_effect_free(nested):
                raise nested.plain_error(
                    f"body of '{self.name}' should contain only operations with no side effects"
                )


class AtomicYield(Op, name="memref.atomic_yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends the body of a `generic_atomic_rmw` with the new element."""

    value: Value = operand(any_type, name="result")
    syntax = "$value attr-dict `:` type($value)"
    parents = ("memref.generic_atomic_rmw",)

    def verify(self) -> None:
        due = self.block.region.op.type
        if self.value.type is not due:
            raise self.error(
                f"types mismatch between yield op: '{self.value.type}' and its parent: '{due}'"
            )


class DmaStart(Op, name="memref.dma_start"):
    """Starts a transfer between two buffers, whose end is signalled in a third.

    The operands are the source and its indices, the destination and its indices, the number of
    elements, the tag and its indices, and optionally a stride and the elements in each.
    """

    arguments: Sequence[Value] = variadic(any_type)

    def operand_groups(self) -> list[list[Value]]:
        """The source, destination, number, tag and stride operands; a memref with its indices."""
        rest, groups = self.operands, []
        for is_memref in (True, True, False, True):
            count = 1 + rest[0].type.rank if is_memref else 1
            groups.append(rest[:count])
            rest = rest[count:]
        return [*groups, rest]

    def verify(self) -> None:
        types, position, least = self.operand_types, 0, 4
        if len(types) < least:
            raise self.error(f"expected at least {least} operands")
        for role in ("source", "destination", "tag"):
            if role == "tag":
                if types[position] is not INDEX:
                    raise self.error("expected num elements to be of index type")
                position += 1
            if not isinstance(types[position], MemRefType):
                raise self.error(f"expected {role} to be of memref type")
            rank = types[position].rank
            least += rank
            if len(types) < least:
                raise self.error(f"expected at least {least} operands")
            if types[position + 1 : position + 1 + rank] != [INDEX] * rank:
                raise self.error(f"expected {role} indices to be of index type")
            position += 1 + rank
        if len(types) - position not in (0, 2):
            raise self.error("incorrect number of operands")
        if any(type is not INDEX for type in types[position:]):
            raise self.error("expected stride and num elements per stride to be of type index")


class DmaWait(Op, name="memref.dma_wait"):
    """Waits for the transfer that an element of `tag` stands for."""

    tag: Value = operand(ranked_memref, name="tagMemRef")
    tag_indices: Sequence[Value] = variadic(index)
    num_elements: Value = operand(index)
    syntax = "$tag `[` $tag_indices `]` `,` $num_elements attr-dict `:` type($tag)"

    def verify(self) -> None:
        if len(self.tag_indices) != self.tag.type.rank:
            raise self.error(
                "expected tagIndices to have the same number of elements as the tagMemRef rank, "
                f"expected {self.tag.type.rank}, but got {len(self.tag_indices)}"
            )
