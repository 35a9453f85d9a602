"""--decompose-dma."""

from __future__ import annotations

from pyopt.dialects import arith, memref, scf
from pyopt.hints import Sequence
from pyopt.ir import IntegerAttr, Operation, Value
from pyopt.passes.decompose import apply_once
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

decompositions = PatternSet()


class DecomposeDma(
    Pass,
    name="decompose-dma",
    consumes="memref.dma_start memref.dma_wait",
    produces="arith memref scf",
):
    """Turn DMA transfers into loops that copy.

    Copies the elements of each DMA transfer as it starts, which leaves nothing to wait for.
    """

    def run(self, op: Operation) -> None:
        apply_once(op, decompositions)


@decompositions.on(memref.DmaStart)
def copy_at_once(op: memref.DmaStart, rw: Rewriter) -> Replacement:
    """The stride is that of the slower side, whose memory space has the lower number."""
    (source, *first), (dest, *dest_first), (count,), _, striding = op.operand_groups()
    if source.type.element_type is not dest.type.element_type:
        raise op.error("cannot be lowered: its source and destination have different elements")
    if striding and _space(source) == _space(dest):
        raise op.error("cannot be lowered: only different memory spaces say which side is strided")
    loop = rw.insert(scf.For(arith.index(rw, 0), count, arith.index(rw, 1)))
    with rw.at_start(loop.body):
        read = written = number = loop.body.arguments[0]
        if striding:
            stride, length = striding
            start = rw.emit(arith.MulI(rw.emit(arith.DivUI(number, length)), stride))
            spread = rw.emit(arith.AddI(start, rw.emit(arith.RemUI(number, length))))
            read, written = (spread, number) if _space(source) < _space(dest) else (number, spread)
        element = rw.emit(memref.Load(source, _advanced(rw, source, first, read)))
        rw.insert(memref.Store(element, dest, _advanced(rw, dest, dest_first, written)))
    return []


@decompositions.on(memref.DmaWait)
def drop_wait(op: memref.DmaWait, rw: Rewriter) -> Replacement:
    return []


def _space(buffer: Value) -> int:
    space = buffer.memref_type.memory_space
    return space.value if isinstance(space, IntegerAttr) else 0


def _advanced(b: Builder, buffer: Value, indices: Sequence[Value], count: Value) -> list[Value]:
    """The indices of the element that is `count` later in row-major order."""
    advanced = list(indices)
    for dim in reversed(range(len(indices))):
        advanced[dim] = b.emit(arith.AddI(indices[dim], count))
        if dim:
            size = arith.value_of(b, memref.mixed_size(b, buffer, dim))
            count = b.emit(arith.DivUI(advanced[dim], size))
            advanced[dim] = b.emit(arith.RemUI(advanced[dim], size))
    return advanced
