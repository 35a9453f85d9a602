"""Moves the reads of vectors down to where they are needed, so that fewer registers are live."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import vector
from pyopt.ir import FREE, WRITE, MemRefType, Operation, Value
from pyopt.ir.effects import all_effects
from pyopt.rewrite import PatternSet, Replacement, Rewriter

read_sinkings = PatternSet()

_READS = vector.Load, vector.TransferRead


@read_sinkings.on(*_READS)
def sink_read(op: vector.Load | vector.TransferRead, rw: Rewriter) -> Replacement:
    users = set(op.result.users)
    if not users or any(user.parent is not op.parent for user in users):
        return None
    aliases, passed, last = Aliases(distinct_arguments=True), op.next, None
    while passed is not None and passed not in users:
        if isinstance(op.base.type, MemRefType) and _may_change(passed, op.base, aliases):
            return None
        last, passed = last if isinstance(passed, _READS) else passed, passed.next
    if last is None:  # the reads of one user would overtake each other for ever
        return None
    rw.move_after(op, last)
    return op


def _may_change(op: Operation, buffer: Value, aliases: Aliases) -> bool:
    effects = all_effects(op)
    return effects is None or any(
        effect.kind in (WRITE, FREE)
        and (not effect.value or aliases.may_alias(effect.value, buffer))
        for effect in effects
    )
