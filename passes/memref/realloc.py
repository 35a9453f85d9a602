"""--expand-realloc."""

from __future__ import annotations

from pyopt.dialects import arith, memref, scf
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, Rewriter


class ExpandRealloc(
    Pass,
    name="expand-realloc",
    consumes="memref.realloc",
    produces="arith memref memref.subview scf",
):
    """Turn reallocation into allocation and copying.

    Replaces each `memref.realloc` by a copy to a new buffer, if the old is too small.
    """

    display_name = "ExpandReallocPass"
    emit_deallocs: bool = option(default=True, help="Free the old buffer after copying it.")

    def run(self, op: Operation) -> None:
        for realloc in op.find(memref.Realloc):
            rw = Rewriter(realloc)
            rw.replace(realloc, self._expand(rw, realloc))

    def _expand(self, b: Builder, op: memref.Realloc) -> Operation:
        old_size: Mixed = op.source.type.shape[0]
        if old_size == DYNAMIC:
            old_size = b.emit(memref.Dim(op.source, arith.index(b, 0)))
        size: Mixed = op.dynamic_result_size or op.type.shape[0]
        grows = b.emit(arith.CmpI("ult", arith.value_of(b, old_size), arith.value_of(b, size)))
        choice = b.insert(scf.If(grows, types=op.types))
        with b.at_end(choice.then_region.entry):
            buffer = b.emit(memref.Alloc(op.operands[1:], alignment=op.alignment, type=op.type))
            b.insert(memref.Copy(op.source, b.emit(memref.subview(buffer, [0], [old_size], [1]))))
            if self.emit_deallocs:
                b.insert(memref.Dealloc(op.source))
            b.insert(scf.Yield([buffer]))
        with b.at_end(choice.else_region.entry):
            shrunk = b.emit(memref.reinterpret_cast(op.source, 0, [size], [1], type=op.type))
            b.insert(scf.Yield([shrunk]))
        return choice
