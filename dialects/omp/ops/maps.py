"""Descriptions of the data that goes to a device and back."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    operand,
    optional,
    optional_attribute,
    region,
    result,
    variadic,
)
from pyopt.define.enums import Enum, Flags
from pyopt.define.types import exactly
from pyopt.dialects.omp.clauses import Construct, OwnType, int_like, variable
from pyopt.dialects.omp.ops.recipes import Recipe
from pyopt.hints import ClassVar, Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import PURE, TERMINATOR, Region, SymbolTables, Type, Value

MAP_FLAGS = Flags(
    "::mlir::omp::ClauseMapFlags",
    "storage to from always del return_param priv literal implicit close present ompx_hold attach "
    "attach_always attach_none attach_auto ref_ptr ref_ptee ref_ptr_ptee is_device_ptr",
    separator="|",
)
CAPTURES = Enum("::mlir::omp::VariableCaptureKind", "This ByRef ByCopy VLAType")

_map_flags = MAP_FLAGS.as_attribute("omp.clause_map_flags", "Map types and modifiers", "$value")
_capture = CAPTURES.as_attribute(
    "omp.variable_capture_kind", "variable capture kind", "`(` $value `)`"
)
_paths = attrs.array_of(attrs.i64_array, "Array of 64-bit integer array attributes")


class MapBoundsType(OwnType, name="omp.map_bounds_ty"):
    """Stands for one dimension of a part of an array."""


_BOUNDS = exactly(MapBoundsType(), "Type for representing omp map clause bounds information")


class Offloading(Op):
    """An op that is about another device, and so is not compiled."""


class MapBounds(Offloading, name="omp.map.bounds", traits=PURE):
    """The elements that are mapped along one dimension."""

    lower_bound: Value | None = optional(int_like)
    upper_bound: Value | None = optional(int_like)
    extent: Value | None = optional(int_like)
    stride: Value | None = optional(int_like)
    stride_in_bytes: bool = attribute(attrs.boolean, default=False)
    start_idx: Value | None = optional(int_like)
    result: Value = result(_BOUNDS)
    syntax = """oilist(`lower_bound` `(` $lower_bound `:` type($lower_bound) `)`
        | `upper_bound` `(` $upper_bound `:` type($upper_bound) `)`
        | `extent` `(` $extent `:` type($extent) `)` | `stride` `(` $stride `:` type($stride) `)`
        | `start_idx` `(` $start_idx `:` type($start_idx) `)`) attr-dict"""

    def verify(self) -> None:
        if self.extent is None and self.upper_bound is None:
            raise self.plain_error("expected extent or upperbound.")


class MapInfo(Offloading, name="omp.map.info"):
    """A variable, and which way it is copied."""

    var_ptr: Value = operand(variable)
    var_type: Type = attribute(attrs.any_type)
    map_type: frozenset[str] = attribute(_map_flags)
    map_capture_type: str = attribute(_capture)
    var_ptr_ptr: Value | None = optional(variable)
    members: Sequence[Value] = variadic(variable, default=())
    members_index: Sequence[Sequence[int]] | None = optional_attribute(_paths)
    bounds: Sequence[Value] = variadic(_BOUNDS, default=())
    mapper_id: str | None = optional_attribute(attrs.flat_symbol_ref)
    label: str | None = optional_attribute(attrs.string, name="name")
    partial_map: bool = attribute(attrs.boolean, default=False)
    omp_ptr: Value = result(variable)
    syntax = """`var_ptr` `(` $var_ptr `:` type($var_ptr) `,` $var_type `)`
        `map_clauses` `(` custom<map_flags>($map_type) `)`
        `capture` `(` custom<capture>($map_capture_type) `)`
        oilist(`var_ptr_ptr` `(` $var_ptr_ptr `:` type($var_ptr_ptr) `)`
        | `mapper` `(` $mapper_id `)`
        | `members` `(` $members `:` custom<paths>($members_index) `:` type($members) `)`
        | `bounds` `(` $bounds `)`) `->` type($omp_ptr) attr-dict"""

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if self.mapper_id and not isinstance(symbols.lookup(self, self.mapper_id), DeclareMapper):
            raise self.plain_error("invalid mapper id")


class WithMaps(Offloading):
    map_vars: Sequence[Value] = variadic(variable, default=())
    unfit_flags: ClassVar[Sequence[str]] = ()
    fit_flags: ClassVar[str] = ""

    def verify(self) -> None:
        for value in self.map_vars:
            if not isinstance(value.producer, MapInfo):
                problem = "map argument is not a map entry operation"
                raise self.plain_error(problem if value.producer else "missing map operation")
            if not value.producer.map_type.isdisjoint(self.unfit_flags):
                raise self.plain_error(f"{self.fit_flags} map types are permitted")


class DeclareMapper(Offloading, Recipe, Symbol, name="omp.declare_mapper"):
    """Says how the parts of a type are mapped."""

    body: Region = region(max_blocks=1)
    syntax = "$sym_name `:` $element $body attr-dict"

    def verify_regions(self) -> None:
        if self.body.is_empty or not isinstance(self.body.entry.last, DeclareMapperInfo):
            raise self.error("expected terminator to be a DeclareMapperInfoOp")


class DeclareMapperInfo(WithMaps, Construct, name="omp.declare_mapper.info", traits=TERMINATOR):
    """Ends an `omp.declare_mapper` with its maps."""

    clauses = "map_entries"
    parents = ("omp.declare_mapper",)
