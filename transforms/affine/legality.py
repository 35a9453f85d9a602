"""Refusals for the sake of two accesses that must keep their order."""

from __future__ import annotations

from pyopt.dialects.affine.analysis import Access, Aliases, Dependence, dependences
from pyopt.dialects.affine.analysis.scratch import accesses_without_scratch
from pyopt.hints import Callable
from pyopt.ir import Block, Operation
from pyopt.transforms.refusals import Refusal


def broken_dependence(
    root: Operation,
    aliases: Aliases,
    breaks: Callable[[Dependence], bool],
    kept: Block | None = None,
) -> Refusal | None:
    """Names the first dependence in `root` that a change `breaks`, if there is one.

    `kept` is a block in it whose runs the change may reorder, but does not interleave.
    """
    broken = next(filter(breaks, dependences(root, aliases)), None)
    if broken is not None and kept is not None:
        among = accesses_without_scratch(root, kept, aliases)
        broken = next(filter(breaks, dependences(root, aliases, among)), None)
    return None if broken is None else reordering(broken.source, broken.target)


def reordering(source: Access, target: Access) -> Refusal:
    if source.memref is None or target.memref is None:
        reason = "it could reorder effects that cannot be analysed"
    elif source.memref is not target.memref:
        reason = "it could reorder accesses to memrefs that may overlap"
    else:
        reason = "it would reverse a dependence"
    first = f"this {source} comes first", source.op.location
    return Refusal(reason, [first, (f"and this {target} must stay after it", target.op.location)])
