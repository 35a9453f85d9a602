"""Patterns for affine.if."""

from __future__ import annotations

from pyopt.dialects.affine.ops import If
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(If)
def drop_empty_else(op: If, rw: Rewriter) -> Replacement:
    block = op.else_region.first
    if block is None or block.first is not block.last or op.results:
        return None
    rw.erase_block(block)
    return op


@patterns.on(If)
def inline_known_branch(op: If, rw: Rewriter) -> Replacement:
    """The conditions `1 == 0` and `0 == 0` choose a branch."""
    condition = op.condition
    if condition.is_empty:
        taken = op.else_region.first
    elif condition.equalities == (True,) and condition.as_map.single_constant == 0:
        taken = op.then_region.first
    else:
        return None
    return [] if taken is None else rw.inline_body(taken, op)
