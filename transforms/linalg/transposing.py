"""Transposes the operands of products, so that an op can take them in another layout."""

from __future__ import annotations

from pyopt.dialects import arith, linalg, memref, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, split_mixed
from pyopt.ir import (
    DYNAMIC,
    I64,
    DenseElementsAttr,
    MemRefType,
    Operation,
    TensorType,
    Value,
    create_operation,
)
from pyopt.ir.definition import definition_named
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal


def transposed(b: Builder, source: Value, order: Sequence[int]) -> Value:
    """A new tensor or buffer whose dimension i is dimension `order[i]` of `source`."""
    type, is_buffer = source.type, isinstance(source.type, MemRefType)
    measure = memref.Dim if is_buffer else tensor.Dim
    sizes: list[Mixed] = [
        b.emit(measure(source, arith.index(b, d))) if type.shape[d] == DYNAMIC else type.shape[d]
        for d in order
    ]
    if not is_buffer:
        empty = b.emit(tensor.Empty.of(sizes, type.element_type))
        return b.emit(linalg.Transpose(source, empty, order))
    shape, values = split_mixed(sizes)
    buffer = b.emit(memref.Alloc(values, type=MemRefType(shape, type.element_type)))
    b.insert(linalg.Transpose(source, buffer, order))
    return buffer


def transpose_matmul(op: Operation, rw: Rewriter, index: int) -> Operation | Refusal:
    """Replaces a product of matrices by one that takes its input `index` transposed."""
    if not isinstance(op, linalg.Matmul | linalg.BatchMatmul):
        return Refusal("it is no linalg.matmul or batch_matmul")
    if tuple(op.maps) != op.default_maps or not op.is_on_tensors:
        return Refusal("it has indexing maps of its own, or is not on tensors")
    *batch, rows, columns = range(op.type.rank)
    order, inputs, maps = [*batch, columns, rows], op.input_values, list(op.maps)
    rw.before(op)
    inputs[index], maps[index] = transposed(rw, inputs[index], order), maps[index].submap(order)
    new = type(op)(inputs, op.outputs, indexing_maps=maps, region=op.region)
    if op.is_unsigned and len(set(new.body.argument_types)) > 1:  # MLIR always drops it
        new.cast = op.cast
    rw.replace(op, new)
    return new


def transpose_filter(op: Operation, rw: Rewriter) -> Operation | Refusal:
    """Replaces a convolution with an FHWC filter by one with an HWCF filter."""
    if op.name.removesuffix("_q") != "linalg.conv_2d_nhwc_fhwc":
        return Refusal("it is no linalg.conv_2d_nhwc_fhwc")
    rw.before(op)
    operands = op.operands
    operands[1] = transposed(rw, operands[1], [1, 2, 3, 0])
    kept = {name: op.attr_table[name] for name in op.attr_table if name != linalg.MEMOIZED_MAPS}
    definition = definition_named(op.name.replace("fhwc", "hwcf"))
    ones = DenseElementsAttr.from_values(TensorType([2], I64), [1, 1])
    kept = {"strides": ones, "dilations": ones} | kept
    new = create_operation(definition, operands, op.types, kept, (), op.regions)
    rw.replace(op, new)
    return new
