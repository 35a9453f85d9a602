"""--decompose-strided-allocations."""

from __future__ import annotations

from pyopt.dialects import arith, memref
from pyopt.interfaces.mixed import constant_int, merge_mixed
from pyopt.ir import DYNAMIC, MemRefType, Operation, StridedLayoutAttr
from pyopt.ir.types import layout_of
from pyopt.passes.decompose import apply_to_form
from pyopt.passes.decompose.forms import STRIDED_ALLOCATIONS
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter

decompositions = PatternSet()


class DecomposeStridedAllocations(
    Pass,
    name="decompose-strided-allocations",
    consumes="strided-allocations",
    produces="arith memref",
):
    """Allocate each buffer that has strides or an offset as a row, of which it is a view."""

    def run(self, op: Operation) -> None:
        apply_to_form(op, STRIDED_ALLOCATIONS, decompositions)


@decompositions.on(memref.Allocation)
def view_row(op: memref.Allocation, rw: Rewriter) -> Replacement:
    """The row reaches to the furthest element. The symbols are the offset, then the strides."""
    type = op.memref.memref_type
    layout = layout_of(type)
    stated = [layout[1], *layout[0]]
    if DYNAMIC in stated and not isinstance(type.layout, StridedLayoutAttr):
        return None
    offset, *strides = merge_mixed(stated, op.symbol_operands)
    sizes = merge_mixed(type.shape, op.dynamic_sizes)
    zero, one = arith.index(rw, 0), arith.index(rw, 1)
    length = rw.fold(arith.AddI(arith.value_of(rw, offset), one))
    for size, stride in zip(sizes, strides):
        steps = rw.fold(arith.SubI(arith.value_of(rw, size), one))
        reach = rw.fold(arith.MulI(steps, arith.value_of(rw, stride)))
        length = rw.fold(arith.AddI(length, rw.fold(arith.MaxSI(reach, zero))))
    known = constant_int(length)
    shape = [DYNAMIC if known is None else known]
    flat = MemRefType(shape, type.element_type, None, type.memory_space)
    kind = memref.Alloc if isinstance(op, memref.Alloc) else memref.Alloca
    row = rw.emit(kind([length] * (known is None), alignment=op.alignment, type=flat))
    return memref.reinterpret_cast(row, offset, sizes, strides, type=type)
