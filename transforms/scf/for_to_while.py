"""Spells out the counting of an scf.for."""

from __future__ import annotations

from pyopt.dialects import arith, scf
from pyopt.rewrite import Rewriter


def for_to_while(op: scf.For, rw: Rewriter) -> scf.While:
    """Replaces `op` by a loop that carries the induction variable first."""
    rw.before(op)
    inits = [op.lower_bound, *op.init_args]
    types = op.body.argument_types
    loop = rw.insert(scf.While(inits, types=types, attrs=op.attrs))
    before, after = loop.before.entry, loop.after.entry
    rw.at_end(before)
    predicate = "ult" if op.unsigned_cmp else "slt"
    continues = rw.emit(arith.CmpI(predicate, before.arguments[0], op.upper_bound))
    rw.insert(scf.Condition(continues, before.arguments))
    rw.at_end(after)
    stepped = rw.emit(arith.AddI(after.arguments[0], op.step))
    rw.inline_block(op.body, after, after.arguments)
    after.terminator.set_operands([stepped, *after.terminator.operands])
    rw.replace(op, loop.results[1:])
    return loop
