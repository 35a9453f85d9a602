"""Patterns that look through the border between tensors and buffers."""

from __future__ import annotations

from pyopt.dialects import arith, memref, tensor
from pyopt.dialects.bufferization.buffers import cast_or_copy
from pyopt.dialects.bufferization.ops import AllocTensor, ToBuffer, ToTensor
from pyopt.dialects.memref.layouts import can_cast
from pyopt.interfaces.views import View
from pyopt.ir import (
    DYNAMIC,
    FUNCTION,
    TERMINATOR,
    WRITE,
    BaseMemRefType,
    Operation,
    TensorType,
    Value,
)
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(AllocTensor)
def make_sizes_static(op: AllocTensor, rw: Rewriter) -> Replacement:
    """alloc_tensor(constant)  ->  cast(alloc_tensor())"""
    if op.copy is not None or not isinstance(op.type, TensorType):
        return None
    type, sizes = tensor.with_constant_sizes(op.type, op.dynamic_sizes)
    if type is op.type:
        return None
    refined = AllocTensor(sizes, memory_space=op.memory_space, type=type)
    return tensor.Cast(rw.emit(refined), type=op.type)


@patterns.on(tensor.Dim, group="bufferization")
def measure_tensor_origin(op: tensor.Dim, rw: Rewriter) -> Replacement:
    """dim(to_tensor(x))  ->  dim(x), and dim(alloc_tensor(size))  ->  size"""
    position = op.position
    match op.source.producer:
        case ToTensor(buffer):
            return memref.Dim(buffer, op.dimension)
        case AllocTensor() as new if position is not None and new.type.shape[position] == DYNAMIC:
            return arith.value_of(rw, new.mixed_size(rw, position))
    return None


@patterns.on(memref.Dim, group="bufferization")
def measure_buffer_origin(op: memref.Dim, rw: Rewriter) -> Replacement:
    """dim(to_buffer(x))  ->  dim(x)"""
    origin = op.source.producer
    return tensor.Dim(origin.tensor, op.dimension) if isinstance(origin, ToBuffer) else None


@patterns.on(memref.Load)
def load_from_tensor(op: memref.Load, rw: Rewriter) -> Replacement:
    """load(to_buffer(x))  ->  extract(x), if nothing writes the buffer."""
    origin = op.memref.producer
    if isinstance(origin, ToBuffer) and (origin.read_only or _is_never_written(origin.buffer)):
        return tensor.Extract(origin.tensor, op.indices)
    return None


def _is_never_written(buffer: Value) -> bool:
    """Whether no user of `buffer`, or of a buffer made from it, may write."""
    aliases = [buffer]
    for alias in aliases:
        for user in alias.users:
            effects = own_effects(user)
            if effects is None or any(
                e.kind == WRITE and e.value in (alias, None) for e in effects
            ):
                return False
            if isinstance(user, View):
                aliases.append(user.results[0])
            elif _passes_buffers_on(user):
                return False
    return True


def _passes_buffers_on(op: Operation) -> bool:
    """Whether `op` may give an operand another name in this function."""
    if op.has_trait(TERMINATOR):
        return bool(op.successors) or not op.block.region.op.has_trait(FUNCTION)
    return bool(op.regions) or any(isinstance(type, BaseMemRefType) for type in op.types)


@patterns.on(ToBuffer)
def cast_buffer_instead(op: ToBuffer, rw: Rewriter) -> Replacement:
    """to_buffer(tensor.cast(x))  ->  memref.cast(to_buffer(x))"""
    cast = op.tensor.producer
    if not isinstance(cast, tensor.Cast) or not cast.source.type.has_rank:
        return None
    assert isinstance(op.type, BaseMemRefType)
    type = op.type.with_shape(cast.source.type.shape)
    if not can_cast(type, op.type):
        return None
    return memref.Cast(rw.emit(ToBuffer(cast.source, op.read_only, type=type)), type=op.type)


@patterns.on(ToBuffer)
def skip_round_trip(op: ToBuffer, rw: Rewriter) -> Replacement:
    """to_buffer(to_tensor(x))  ->  x, cast or copied."""
    inverse = op.tensor.producer
    return cast_or_copy(rw, inverse.buffer, op.type) if isinstance(inverse, ToTensor) else None
