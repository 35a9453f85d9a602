"""Where inlining keeps dimensions and symbols valid."""

from __future__ import annotations

from pyopt.dialects.affine.ops import Access, For, If, Parallel
from pyopt.dialects.affine.validity import (
    SIZE_QUERIES,
    affine_scope,
    is_top_level,
    is_valid_dim,
    is_valid_symbol,
)
from pyopt.interfaces.inlining import Inlining, inlining
from pyopt.ir import AFFINE_SCOPE, RECURSIVE_EFFECTS, Operation, Region, Value
from pyopt.ir.effects import own_effects


@inlining.on("affine")
class AffineInlining(Inlining):
    def accepts_body(self, into: Region, body: Region, arguments: dict[Value, Value]) -> bool:
        """The callee's own values stop being symbols in a loop, so only simple bodies qualify."""
        scope = affine_scope(into.op)
        return body.has_one_block and all(
            _stays_valid(op, arguments, scope)
            if isinstance(op, Access)
            else _declares_no_effects(op)
            for op in body.ops
        )

    def may_move(self, op: Operation, into: Region) -> bool:
        return into.op.has_trait(AFFINE_SCOPE) or isinstance(into.op, (For, If, Parallel))


def _declares_no_effects(op: Operation) -> bool:
    """A loop or branch does not: it leaves that to the ops in it."""
    if op.has_trait(RECURSIVE_EFFECTS) and op.definition.effects is None:
        return False
    return own_effects(op) == []


def _stays_valid(op: Access, arguments: dict[Value, Value], scope: Region | None) -> bool:
    for position, value in enumerate(op.map_operands):
        source = value.producer
        if source is None:
            check = is_valid_dim if position < op.map.num_dims else is_valid_symbol
            is_valid = check(arguments[value], scope)
        elif source.name in SIZE_QUERIES:
            shaped = arguments.get(source.uses[0].value)
            is_valid = shaped is not None and is_top_level(shaped)
        else:
            is_valid = value.constant is not None
        if not is_valid:
            return False
    return True
