"""--convert-bufferization-to-memref."""

from __future__ import annotations

from pyopt.dialects import arith, bufferization, memref, scf
from pyopt.dialects.memref.layouts import can_cast
from pyopt.ir import DYNAMIC, INDEX, BaseMemRefType, MemRefType, Operation, Value
from pyopt.passes.bufferization.lower_deallocations import lower_with_deallocations
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertBufferizationToMemRef(
    Pass,
    name="convert-bufferization-to-memref",
    consumes="bufferization.clone bufferization.dealloc",
    produces="arith func memref scf",
):
    """Lower bufferization's clone and dealloc to memref ops.

    Lowers clones and deallocations. No other op of the bufferization dialect may be left.
    """

    display_name = "ConvertBufferizationToMemRefPass"

    def run(self, op: Operation) -> None:
        lower_with_deallocations(op, lowerings, "bufferization")


@lowerings.on(bufferization.Clone)
def lower_clone(op: bufferization.Clone, new: Converter) -> Replacement:
    source, type = op.input, op.type
    assert isinstance(type, BaseMemRefType)
    allocate = _allocate_ranked if type.has_rank else _allocate_unranked
    copy = allocate(new, source, type)
    if copy is not None:
        new.insert(memref.Copy(source, copy))
    return copy


def _allocate_ranked(b: Builder, like: Value, type: BaseMemRefType) -> Value | None:
    """A new buffer with the shape of `like`; None if a contiguous one cannot have `type`."""
    contiguous = MemRefType(type.shape, type.element_type, None, type.memory_space)
    if not can_cast(contiguous, type):
        return None
    sizes = [
        b.fold(memref.Dim(like, arith.index(b, dim)))
        for dim, size in enumerate(type.shape)
        if size == DYNAMIC
    ]
    buffer = b.emit(memref.Alloc(sizes, type=contiguous))
    return buffer if contiguous is type else b.emit(memref.Cast(buffer, type=type))


def _allocate_unranked(b: Builder, like: Value, type: BaseMemRefType) -> Value:
    """A new flat buffer, reshaped to the shape that `like` has at run time."""
    zero, one = arith.index(b, 0), arith.index(b, 1)
    rank = b.emit(memref.Rank(like))
    shape = b.emit(memref.Alloca([rank], type=MemRefType([DYNAMIC], INDEX)))

    def record_size(dim: list[Value], product: list[Value]) -> list[Value]:
        size = b.fold(memref.Dim(like, dim[0]))
        b.insert(memref.Store(size, shape, dim))
        return [b.emit(arith.MulI(product[0], size))]

    total = scf.loop_nest(b, [(zero, rank, one)], record_size, [one])
    flat_type = MemRefType([DYNAMIC], type.element_type, None, type.memory_space)
    return b.emit(memref.Reshape(b.emit(memref.Alloc(total, type=flat_type)), shape, type=type))
