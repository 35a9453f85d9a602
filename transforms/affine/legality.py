"""Refusals for the sake of two accesses that must keep their order."""

from __future__ import annotations

from pyopt.dialects.affine.analysis import Access, Aliases, Dependence, dependences
from pyopt.hints import Callable
from pyopt.ir import Operation
from pyopt.transforms.refusals import Refusal


def broken_dependence(
    root: Operation, aliases: Aliases, breaks: Callable[[Dependence], bool]
) -> Refusal | None:
    """Names the first dependence in `root` that a change `breaks`, if there is one."""
    broken = next(filter(breaks, dependences(root, aliases)), None)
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
