"""Merges all the loops of an elementwise op."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, memref, tensor
from pyopt.dialects.linalg.indexing import array_shape
from pyopt.dialects.linalg.tiling.structured import StructuredModel
from pyopt.dialects.memref.layouts import collapsed_type
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import AffineMap, MemRefType, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def flatten(op: linalg.Structured, rw: Rewriter) -> linalg.Structured | Refusal:
    """Replaces `op`, whose loops are all parallel, by one with one loop at most."""
    if op.num_loops <= 1:
        return op
    if not all(map.is_identity or not map.results for map in op.maps):
        return Refusal("its operands are not all in the order of its loops")
    groups = [range(op.num_loops)]
    buffers = [type for type in op.operand_types if isinstance(type, MemRefType) and type.rank]
    if not all(collapsed_type(type, groups, strict=True) for type in buffers):
        return Refusal("a buffer may not be contiguous")
    rw.before(op)
    sizes = StructuredModel(op).domain(rw)
    operands = [_collapsed(rw, value) for value in op.operands]
    inputs, inits = operands[: op.num_inputs], operands[op.num_inputs :]
    new: linalg.Structured
    if isinstance(op, linalg.Map | linalg.Named) and op.attr("indexing_maps") is None:
        new = rw.insert_like(op, operands, [init.type for init in inits if op.results])
        new.set_attr(linalg.MEMOIZED_MAPS, None)
    else:
        maps = [AffineMap.identity(1).major_submap(map.num_results) for map in op.maps]
        new = rw.insert(
            linalg.Generic(inputs, inits, maps, [linalg.PARALLEL], region=op.regions[0])
        )
    _recover_indices(rw, new, sizes)
    pairs = zip(new.results, op.types)
    rw.replace(
        op, [rw.emit(tensor.ExpandShape.of(flat, groups, sizes, type)) for flat, type in pairs]
    )
    return new


def _collapsed(rw: Rewriter, value: Value) -> Value:
    if not (dims := range(len(array_shape(value.type)))):
        return value
    if isinstance(value.type, MemRefType) and (type := collapsed_type(value.type, [dims])):
        return rw.emit(memref.CollapseShape(value, [dims], type=type))
    return rw.emit(tensor.CollapseShape(value, [dims]))


def _recover_indices(rw: Rewriter, op: linalg.Structured, sizes: Sequence[Mixed]) -> None:
    if not (old := op.index_ops):
        return
    with rw.at_start(op.body):
        indices = [rw.emit(linalg.Index(0))]
        for size in reversed(sizes[1:]):
            limit = arith.value_of(rw, size)
            remainder = rw.fold(arith.RemSI(indices[0], limit))
            indices[:1] = rw.fold(arith.DivSI(indices[0], limit)), remainder
    for index in old:
        rw.replace(index, indices[index.dim])
