"""--memref-expand."""

from __future__ import annotations

from pyopt.dialects import arith, memref
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, INDEX, Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Target, convert

expansions = PatternSet()


@expansions.on(memref.Reshape)
def reshape_as_reinterpretation(op: memref.Reshape, b: Builder) -> Operation | None:
    if not op.type.has_rank:
        return None
    sizes: list[Mixed] = []
    strides: list[Mixed] = []
    stride: Mixed = 1
    for dim, extent in reversed(list(enumerate(op.type.shape))):
        if extent == DYNAMIC:
            size = b.emit(memref.Load(op.shape, [arith.index(b, dim)]))
            if size.type is not INDEX:
                size = b.emit(arith.IndexCast(size, type=INDEX))
        else:
            size = arith.index(b, extent)
        sizes.append(size if extent == DYNAMIC else extent)
        strides.append(stride)
        if isinstance(stride, int) and extent != DYNAMIC:
            stride *= extent
        elif dim:
            stride = b.emit(arith.MulI(arith.value_of(b, stride), size))
    return memref.reinterpret_cast(op.source, 0, sizes[::-1], strides[::-1], type=op.type)


class MemRefExpand(Pass, name="memref-expand", consumes="memref.reshape", produces="arith memref"):
    """Turn reshapes to a known rank into reinterpretations."""

    display_name = "ExpandOpsPass"

    def run(self, op: Operation) -> None:
        target = Target().legal("arith", "memref")
        target.legal_if(lambda reshape: not reshape.type.has_rank, memref.Reshape)
        convert(op, expansions, target)
