"""Questions about a memref that do not touch its elements."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint, operand, result, results
from pyopt.define.types import any_memref, index, strided_memref
from pyopt.dialects.memref.layouts import contiguous_like
from pyopt.hints import Sequence
from pyopt.interfaces import views
from pyopt.interfaces.mixed import Mixed, as_mixed
from pyopt.ir import (
    DYNAMIC,
    INDEX,
    INFERRED_TYPES,
    NO_EFFECTS,
    PURE,
    BaseMemRefType,
    MemRefType,
    Type,
    Value,
)
from pyopt.ir.types import layout_of

_WITH_DIMENSIONS = TypeConstraint(
    "unranked.memref of any type values or non-0-ranked.memref of any type values",
    lambda type: isinstance(type, BaseMemRefType) and (not type.has_rank or type.rank > 0),
)
_BASE_BUFFER = TypeConstraint(
    f"{strided_memref.summary} of rank 0",
    lambda type: type.rank == 0 and strided_memref.accepts(type),
    MemRefType,
)
_QUERY_SYNTAX = "$source `:` type($source) `->` type(results) attr-dict"


def best_known(items: Sequence[Mixed], numbers: Sequence[int]) -> list[Mixed]:
    """`items`, with numbers wherever they are constant or `numbers`, from a type, are static."""
    return [as_mixed(item) if n == DYNAMIC else n for item, n in zip(items, numbers)]


class Dim(views.Inspection, name="memref.dim", traits=NO_EFFECTS):
    """The size of one dimension."""

    source: Value = operand(_WITH_DIMENSIONS)
    dimension: Value = operand(index, name="index")
    result: Value = result(index, hint="dim")
    syntax = "attr-dict $source `,` $dimension `:` type($source)"

    @property
    def constant_index(self) -> int | None:
        """Which dimension, if that is constant and known to exist."""
        dim, type = self.dimension.const, self.source.type
        return dim if isinstance(dim, int) and type.has_rank and 0 <= dim < type.rank else None

    def is_speculatable(self) -> bool:
        return self.constant_index is not None


class Rank(views.Inspection, name="memref.rank", traits=PURE):
    """The number of dimensions."""

    memref: Value = operand(any_memref)
    result: Value = result(index)
    syntax = "$memref attr-dict `:` type($memref)"


class ExtractAlignedPointerAsIndex(Op, name="memref.extract_aligned_pointer_as_index", traits=PURE):
    """The address that the offset counts from."""

    source: Value = operand(any_memref)
    aligned_pointer: Value = result(index, hint="intptr")
    syntax = _QUERY_SYNTAX


class ExtractStridedMetadata(
    views.View, name="memref.extract_strided_metadata", traits=PURE | INFERRED_TYPES
):
    """The parts of a strided memref, from which `reinterpret_cast` can rebuild it."""

    equal_sizes = True
    source: Value = operand(strided_memref)
    base_buffer: Value = result(_BASE_BUFFER, hint="base_buffer")
    offset: Value = result(index, hint="offset")
    sizes: Sequence[Value] = results(index, hint="sizes")
    strides: Sequence[Value] = results(index, hint="strides")
    syntax = _QUERY_SYNTAX

    def infer_types(self) -> list[Type]:
        type = self.source.memref_type
        return [contiguous_like(type, ()), *[INDEX] * (1 + 2 * type.rank)]

    def known_metadata(self) -> list[Mixed]:
        """The offset, sizes and strides in one list, as numbers where the type has them."""
        type = self.source.memref_type
        strides, offset = layout_of(type)
        return best_known(self.results[1:], [offset, *type.shape, *strides])
