"""--linalg-fuse-chains, on tensors and on buffers.

Unlike --linalg-fuse-elementwise-ops, it never computes an element twice, and it leaves
contractions and convolutions as they are.
"""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg, tensor
from pyopt.ir import Operation, Use
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily
from pyopt.transforms.linalg.fusion import constants, operands, producers
from pyopt.transforms.linalg.fusion.buffers import merge_producers
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.nests import spans_loops

_on_tensors = PatternSet()


def _is_worth_fusing(op: linalg.Structured, use: Use) -> bool:
    producer = use.value.producer
    if not isinstance(producer, linalg.Structured) or not producer.is_parallel:
        return False
    is_free = op.is_parallel and not producer.body.ops_without_terminator
    return producers.is_only_use(use) and (is_free or spans_loops(op.map_of(use)))


@_on_tensors.on(linalg.Structured)
def fuse_producer(op: linalg.Structured, rw: Rewriter) -> Replacement:
    """Named ops become generic ones only where they are about to be fused."""
    uses = [use for use in op.input_uses if _is_worth_fusing(op, use)]
    if not uses:
        return None
    if not isinstance(op, linalg.Generic):
        return as_generic(op)
    for use in uses:
        named = use.value.producer
        if isinstance(named, linalg.Structured) and not isinstance(named, linalg.Generic):
            with rw.before(named), rw.located(named.location):
                rw.replace(named, as_generic(named))
            return op
    return producers.fuse_one_of(op, uses, rw)


@_on_tensors.on(linalg.Generic)
def absorb_unit_dims(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """An input is read as it was before it gained dimensions of size 1, as after `keepdims`."""
    for use in op.input_uses:
        expand, map = use.value.producer, op.map_of(use)
        if not isinstance(expand, tensor.ExpandShape):
            continue
        units = {dim for dim in map.broadcast_dims if expand.type.shape[dim] == 1}
        if expand.groups and all(len(set(group) - units) == 1 for group in expand.groups):
            maps = list(op.maps)
            maps[use.index] = map.drop_results(units)
            op.indexing_maps = maps
            use.set(expand.src)
            return op
    return None


@_on_tensors.on(linalg.Fill)
def copy_shared_fill(op: linalg.Fill, rw: Rewriter) -> Replacement:
    """Each op fills its own init, which bufferization would otherwise copy."""
    uses = op.result.uses if op.results else []
    inits = [u for u in uses if isinstance(u.op, linalg.Structured) and u in u.op.init_uses]
    if len(uses) < 2 or not inits:
        return None
    for use in inits:
        with rw.before(use.op):
            use.set(rw.clone(op).result)
    return op


@_on_tensors.on(linalg.Generic)
def tidy_operands(op: linalg.Generic, rw: Rewriter) -> Replacement:
    if not op.is_on_tensors:
        return None
    return (
        constants.inline_splat(op, rw)
        or operands.drop_dead_accumulations(op, rw)
        or operands.drop_needless_operands(op, rw)
    )


class FuseChains(Pass, name="linalg-fuse-chains"):
    """Fuse elementwise ops into their consumers, repeating no work."""

    on_buffers: bool = option(default=True, help="Fuse the ops on memrefs too.")

    def run(self, op: Operation) -> None:
        nests = op.find(linalg.Structured)
        if any(nest.is_on_tensors for nest in nests):
            apply_greedily(op, _on_tensors, top_down=True)
        aliases = Aliases(distinct_arguments=True)
        for nest in nests if self.on_buffers else ():
            if not nest.is_erased:
                merge_producers(nest, aliases)
