"""Merges two independent loops over the same iterations."""

from __future__ import annotations

from pyopt.dialects import scf
from pyopt.ir import Operation
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def fuse_siblings(target: Operation, source: Operation, rw: Rewriter) -> Operation | Refusal:
    """The new loop stands where `source` did, and runs the body of `target` first.

    The caller vouches that `target` may move there, and that neither depends on the other.
    """
    fused: scf.For | scf.Forall
    rw.after(source)
    if isinstance(target, scf.For) and isinstance(source, scf.For):
        if (target.bounds, target.unsigned_cmp) != (source.bounds, source.unsigned_cmp):
            return Refusal("the loops have different bounds")
        inits = [*target.init_args, *source.init_args]
        fused = rw.insert(scf.For(*source.bounds[0], inits, source.unsigned_cmp))
    elif isinstance(target, scf.Forall) and isinstance(source, scf.Forall):
        if (target.bounds, target.mapping) != (source.bounds, source.mapping):
            return Refusal("the loops have different bounds or mappings")
        fused = rw.insert(scf.Forall.over(source.bounds, [*target.outputs, *source.outputs]))
        fused.mapping = source.mapping
    else:
        return Refusal("they are not two scf.for or two scf.forall")
    if fused.body.last is None:
        fused.body.append(scf.Yield())
    end, first = fused.body.terminator, 0
    for loop in target, source:
        own = slice(first, first + len(loop.results))
        if isinstance(loop, scf.Forall) and isinstance(fused, scf.Forall):
            rw.inline_block(loop.updates, fused.updates)
        arguments = [*fused.induction_variables, *fused.carried_arguments[own]]
        end.set_operands([*end.operands, *rw.inline_body(loop.body, end, arguments)])
        rw.replace(loop, fused.results[own])
        first = own.stop
    return fused
