"""--scf-for-to-while."""

from __future__ import annotations

from pyopt.dialects import arith, scf
from pyopt.ir import Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

_rewrites = PatternSet()


class ForToWhile(Pass):
    """Turns each scf.for into an scf.while that carries the induction variable first."""

    display_name = "SCFForToWhileLoop"

    def run(self, op: Operation) -> None:
        apply_greedily(op, _rewrites)


@_rewrites.on(scf.For)
def for_to_while(op: scf.For, rw: Rewriter) -> Replacement:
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
    return loop.results[1:]
