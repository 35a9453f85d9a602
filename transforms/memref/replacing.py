"""Replaces a buffer by a view of the same shape, which has another layout."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import memref
from pyopt.interfaces.functions import Call
from pyopt.ir import TERMINATOR, BaseMemRefType, Operation, Use, Value
from pyopt.rewrite import Rewriter


def takes_any_layout(use: Use) -> bool:
    """Whether `replace_buffer` can hand the view to this user, and to those of its views."""
    op = use.op
    if isinstance(op, memref.SubView | memref.ExpandShape):
        return all(map(takes_any_layout, op.result.uses))
    inner = [value for region in op.regions if region.blocks for value in region.arguments]
    if any(isinstance(value.type, BaseMemRefType) for value in [*op.results, *inner]):
        return False
    is_stored = isinstance(op, memref.Store) and use.index == 0
    return not (is_stored or isinstance(op, Call) or op.has_trait(TERMINATOR))


def replace_buffer(old: Value, view: Value, rw: Rewriter) -> None:
    """The users that need its very type get an unrealized cast."""
    cast = None
    for use in old.uses:
        op = use.op
        if isinstance(op, memref.SubView | memref.ExpandShape):
            with rw.before(op), rw.located(op.location):
                replace_buffer(op.result, rw.emit(_view_like(op, view)), rw)
            rw.erase(op)
        elif takes_any_layout(use) or view.type is old.type:
            use.set(view)
        else:
            with rw.after_value(view):
                cast = cast or rw.emit(UnrealizedCast.create([view], [old.type]))
            use.set(cast)


def _view_like(op: memref.SubView | memref.ExpandShape, source: Value) -> Operation:
    if isinstance(op, memref.SubView):
        return memref.subview(source, *op.mixed_lists, shape=op.type.shape)
    return memref.expand_shape(source, op.groups, op.mixed_output_shape)
