"""Moves the indices of an access into a subview, which can then be hoisted or shared."""

from __future__ import annotations

from pyopt.dialects import affine, arith, memref, nvgpu, vector
from pyopt.interfaces.mixed import Mixed, as_mixed
from pyopt.ir import MemRefType
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import PatternSet, Replacement, Rewriter

address_extractions = PatternSet()


@address_extractions.on(memref.Load, memref.Store, vector.Transfer, nvgpu.LoadMatrix)
def access_first_element(
    op: memref.Load | memref.Store | vector.Transfer | nvgpu.LoadMatrix, rw: Rewriter
) -> Replacement:
    """load(x, i)  ->  load(subview(x, i), 0)"""
    use = op.uses[isinstance(op, memref.Store | vector.TransferWrite)]
    buffer, offsets = use.value, [as_mixed(index) for index in op.indices]
    if not isinstance(buffer.type, MemRefType) or all(offset == 0 for offset in offsets):
        return None
    if buffer.type.strides_and_offset() is None:
        return None
    sizes: list[Mixed] = [1] * len(offsets)
    with rw.before(op.masking_op or op if isinstance(op, vector.Transfer) else op):
        if not isinstance(op, memref.Load | memref.Store):
            s0, s1 = symbol_exprs(2)
            whole = rw.insert(memref.ExtractStridedMetadata(buffer)).known_metadata()[
                1 : len(offsets) + 1
            ]
            sizes = [affine.folded_apply(rw, s0 - s1, pair) for pair in zip(whole, offsets)]
        use.set(rw.emit(memref.subview(buffer, offsets, sizes, [1] * len(offsets))))
        op.indices = [arith.index(rw, 0)] * len(offsets)
    return op
