"""Where buffers come from and where they end: the heap, the stack and globals."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    TypeConstraint,
    attribute,
    attrs,
    flag,
    operand,
    optional,
    optional_attribute,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_memref, any_type, index, ranked_memref
from pyopt.dialects.memref.constraints import (
    flat_memref_of,
    valid_alignment,
    verify_same_memory,
)
from pyopt.dialects.memref.layouts import layout_map
from pyopt.hints import Sequence
from pyopt.interfaces.regions import RegionBranch
from pyopt.interfaces.shapes import verify_dynamic_sizes
from pyopt.interfaces.symbols import Symbol
from pyopt.interfaces.views import GlobalBuffer
from pyopt.ir import (
    ALLOCATE,
    ALLOCATION_SCOPE,
    FREE,
    NO_REGION_ARGUMENTS,
    ON_STACK,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    TERMINATOR,
    UNIT,
    Attribute,
    ElementsAttr,
    MemRefType,
    Region,
    SymbolTables,
    Value,
)

_MEMREF_TYPE: AttrConstraint = attrs.type_of(ranked_memref, "memref type attribute")
_STATIC_MEMREF = TypeConstraint(
    "statically shaped memref of any type values", lambda type: type.has_static_shape, MemRefType
)


class Allocation(Op):
    """An op that makes a buffer, given its dynamic sizes and the symbols of its layout."""

    dynamic_sizes: Sequence[Value] = variadic(index, default=())
    symbol_operands: Sequence[Value] = variadic(index, default=())
    alignment: int | None = optional_attribute(valid_alignment)
    memref: Value = result(ranked_memref)
    syntax = "`(` $dynamic_sizes `)` (`` `[` $symbol_operands^ `]`)? attr-dict `:` type($memref)"

    def verify_types(self) -> None:
        verify_dynamic_sizes(self, self.dynamic_sizes)
        type, given = self.memref.memref_type, len(self.symbol_operands)
        due = 0 if type.layout is None else layout_map(type).num_symbols
        if given != due:
            raise self.error(
                "symbol operand count does not equal memref symbol count: "
                f"expected {due}, got {given}"
            )


class Alloc(Allocation, name="memref.alloc"):
    """A buffer on the heap."""

    memref: Value = result(ranked_memref, effects=ALLOCATE, hint="alloc")


class Alloca(Allocation, name="memref.alloca"):
    """A buffer on the stack, which lives until the enclosing allocation scope ends."""

    memref: Value = result(ranked_memref, effects=ALLOCATE | ON_STACK, hint="alloca")

    def verify(self) -> None:
        if self.enclosing_with_trait(ALLOCATION_SCOPE) is None:
            raise self.error("requires an ancestor op with AutomaticAllocationScope trait")


class Realloc(Op, name="memref.realloc"):
    """A heap buffer of another size that starts with the elements of `source`, which it frees."""

    source: Value = operand(flat_memref_of(any_type), effects=FREE)
    dynamic_result_size: Value | None = optional(index)
    alignment: int | None = optional_attribute(valid_alignment)
    result: Value = result(flat_memref_of(any_type), effects=ALLOCATE)
    syntax = """$source (`(` $dynamic_result_size^ `)`)? attr-dict
        `:` type($source) `to` type(results)"""

    def verify(self) -> None:
        for role, value in (("source", self.source), ("result", self.result)):
            if not value.memref_type.has_identity_layout:
                raise self.plain_error(f"unsupported layout for {role} memref type '{value.type}'")
        verify_same_memory(self, "source memref", "result")
        if self.type.has_static_shape != (self.dynamic_result_size is None):
            fault = "unnecessary" if self.type.has_static_shape else "missing"
            raise self.plain_error(f"{fault} dimension operand for result type '{self.type}'")


class Dealloc(Op, name="memref.dealloc"):
    """Frees a heap buffer."""

    memref: Value = operand(any_memref, effects=FREE)
    syntax = "$memref attr-dict `:` type($memref)"


class AllocaScope(
    RegionBranch,
    name="memref.alloca_scope",
    traits=ALLOCATION_SCOPE | RECURSIVE_EFFECTS | NO_REGION_ARGUMENTS,
):
    """Runs its body once, and then frees the stack buffers made in it."""

    outputs: Sequence[Value] = results(any_type)
    body: Region = region(name="bodyRegion", blocks=1)
    implicit_terminator = "memref.alloca_scope.return"

    def targets(self, source: Region | None) -> Sequence[Region | None]:
        return [self.body if source is None else None]


class AllocaScopeReturn(
    Op, name="memref.alloca_scope.return", traits=PURE | TERMINATOR | RETURN_LIKE
):
    """Leaves an `alloca_scope` with its results."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("memref.alloca_scope",)


class Global(Symbol, name="memref.global"):
    """A named buffer. Without `initial_value` it is external; with UNIT, uninitialized."""

    sym_name: str = attribute(attrs.symbol_name)
    global_type: MemRefType = attribute(_MEMREF_TYPE, name="type")
    sym_visibility: str | None = optional_attribute(attrs.string)
    initial_value: Attribute | None = optional_attribute(attrs.any_attribute)
    constant: bool = flag()
    alignment: int | None = optional_attribute(valid_alignment)
    syntax = """($sym_visibility^)? (`constant` $constant^)? $sym_name `:`
        custom<initializer>($global_type, $initial_value) attr-dict"""

    def verify(self) -> None:
        type, value = self.global_type, self.initial_value
        if not type.has_static_shape:
            raise self.error(f"type should be static shaped memref, but got '{type}'")
        if value is None or value is UNIT:
            return
        if not isinstance(value, ElementsAttr):
            raise self.error(
                f"initial value should be a unit or elements attribute, but got {value}"
            )
        if value.type.element_type is not type.element_type:
            raise self.error(
                f"initial value element expected to be of type '{type.element_type}', but was of "
                f"type '{value.type.element_type}'"
            )
        if value.type.shape != type.shape:
            due, given = (", ".join(map(str, t.shape)) for t in (type, value.type))
            raise self.error(f"initial value shape expected to be {due} but was {given}")


class GetGlobal(GlobalBuffer, name="memref.get_global", traits=PURE):
    """The buffer of a global."""

    global_name: str = attribute(attrs.flat_symbol_ref, name="name")
    result: Value = result(_STATIC_MEMREF)
    syntax = "$global_name `:` type($result) attr-dict"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        found = symbols.lookup(self, self.global_name)
        if not isinstance(found, Global):
            raise self.error(f"'{self.global_name}' does not reference a valid global memref")
        if found.global_type is not self.type:
            raise self.error(
                f"result type '{self.type}' does not match type '{found.global_type}' of the "
                f"global memref @{self.global_name}"
            )
