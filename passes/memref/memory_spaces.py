"""--bubble-down-memory-space-casts."""

from __future__ import annotations

from pyopt.dialects import memref, vector
from pyopt.ir import (
    Attribute,
    BaseMemRefType,
    MemRefType,
    Operation,
    Type,
    UnrankedMemRefType,
    Value,
)
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

_rules = PatternSet()


class BubbleDownMemorySpaceCasts(Pass, name="bubble-down-memory-space-casts"):
    """Access memory in its own space, not through a cast to the default one."""

    def run(self, op: Operation) -> None:
        apply_greedily(op, _rules)


def _uncast(buffer: Value) -> Value | None:
    cast = buffer.producer
    is_generic = isinstance(cast, memref.MemorySpaceCast) and _space_of(buffer) is None
    return cast.uses[0].value if cast and is_generic else None


def _space_of(buffer: Value) -> Attribute | None:
    assert isinstance(buffer.type, BaseMemRefType)
    return buffer.type.memory_space


@_rules.on(memref.Load, memref.Store, memref.AtomicRMW, vector.Transfer, vector.Gather)
@_rules.on(vector.Load, vector.Store, vector.PartialLoad, vector.PartialStore, vector.Scatter)
def access_source(op: Operation, rw: Rewriter) -> Replacement:
    """load(memory_space_cast(m))  ->  load(m)"""
    buffers = [use for use in op.uses if isinstance(use.value.type, MemRefType)]
    source = _uncast(buffers[-1].value) if buffers else None
    if source is None:
        return None
    buffers[-1].set(source)
    return op


@_rules.on(memref.AssumeAlignment, memref.Cast, memref.ReinterpretCast, memref.SubView, memref.View)
@_rules.on(memref.Reshape, memref.ExpandShape, memref.CollapseShape, memref.Transpose)
def view_source(op: Operation, rw: Rewriter) -> Replacement:
    """view(memory_space_cast(m))  ->  memory_space_cast(view(m))"""
    source, type = _uncast(op.operands[0]), op.type
    if source is None:
        return None
    moved: Type = UnrankedMemRefType(type.element_type, _space_of(source))
    if isinstance(type, MemRefType):
        moved = MemRefType(type.shape, type.element_type, type.layout, _space_of(source))
    view = rw.insert_like(op, [source, *op.operands[1:]], [moved])
    return memref.MemorySpaceCast(view.result, type=type)
