"""Fuses the nests of one block, pair by pair."""

from __future__ import annotations

from pyopt.analysis.aliases import is_allocation
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Aliases, dependences
from pyopt.ir import Block, Value
from pyopt.ir.effects import is_dead
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.fusion import candidates
from pyopt.transforms.affine.fusion.buffers import privatize
from pyopt.transforms.affine.fusion.graph import Graph, memrefs_of
from pyopt.transforms.affine.fusion.planning import Pair, Plan, ProducerPair, SiblingPair
from pyopt.transforms.affine.fusion.reductions import merge_reductions
from pyopt.transforms.affine.interchange import permute
from pyopt.transforms.refusals import Refusal


class Fuser:
    """Adds at most the fraction `tolerance` of work; with None, fuses as deeply as is legal.

    A new buffer of at most `fast_bytes` is in the memory space `fast_space`.
    """

    def __init__(
        self,
        block: Block,
        aliases: Aliases,
        tolerance: float | None,
        fast_space: int | None = None,
        fast_bytes: int = 0,
    ) -> None:
        self.graph = Graph(block, aliases)
        self.tolerance = tolerance
        self.fast_memory = fast_space, fast_bytes
        self._targets = candidates.targets(block)
        accesses = [each for nest in self._targets for each in self.graph.accesses(nest)]
        self._buffers = list(filter(is_allocation, memrefs_of(accesses)))
        self._fused: set[tuple[affine.For, affine.For]] = set()
        self._refusals: dict[frozenset[affine.For], tuple[affine.For, Refusal]] = {}

    def run(self, mode: str) -> list[tuple[affine.For, Refusal]]:
        """`mode` is "producer", "sibling" or "greedy". Returns the nests that were left apart."""
        if mode == "greedy":
            self._fuse_producers(only_with_one_consumer=True)
        if mode != "producer":
            for target in self._targets:
                self._absorb_siblings(target)
        if mode != "sibling":
            self._fuse_producers(only_with_one_consumer=False)
        for allocation in filter(None, [buffer.producer for buffer in self._buffers]):
            if not allocation.is_erased and is_dead(allocation):
                allocation.erase()
        refusals = self._refusals.items()
        return [refusal for both, refusal in refusals if not any(nest.is_erased for nest in both)]

    def _fuse_producers(self, only_with_one_consumer: bool) -> None:
        for position, target in enumerate(self._targets):
            if not (target.is_erased or target.results):
                target = self._targets[position] = self._sink_sequential_loops(target)
                while self._absorb_producers(target, only_with_one_consumer):
                    pass

    def _absorb_producers(self, target: affine.For, only_with_one_consumer: bool) -> bool:
        """Returns whether it absorbed any, whose own producers may then follow."""
        count = len(self._fused)
        for source in candidates.producers(self.graph, target):
            pair = ProducerPair(self.graph, source, target)
            consumers = (len(self.graph.successors(source, memref)) for memref in pair.shared)
            if (source, target) in self._fused or not pair.shared:
                continue
            if not (only_with_one_consumer and max(consumers) > 1) and (plan := self._plan(pair)):
                private = [memref for memref in pair.shared if pair.may_privatize(memref, plan)]
                self._apply(plan, private)
        return len(self._fused) > count

    def _absorb_siblings(self, target: affine.For) -> None:
        tried: set[affine.For] = set()
        while not target.is_erased:
            found = candidates.siblings(self.graph, target, tried)
            if (sibling := next(found, None)) is None:
                return
            source, memref = sibling
            tried.add(source)
            pair = SiblingPair(self.graph, source, target, memref, self.tolerance is None)
            if plan := self._plan(pair):
                body = plan.slice.hosts[-1].body
                own_ops = body.ops
                self._apply(plan, [])
                if self.tolerance is None:
                    merge_reductions([op for op in body.ops if op not in own_ops], own_ops, memref)
                    self.graph.changed(target)

    def _plan(self, pair: Pair) -> Plan | None:
        outcome = pair.plan(self.tolerance)
        both = frozenset((pair.source, pair.target))
        if isinstance(outcome, Plan):
            self._refusals.pop(both, None)
            return outcome
        self._refusals[both] = pair.source, outcome
        return None

    def _apply(self, plan: Plan, private: list[Value]) -> None:
        source, hosts = plan.slice.source, plan.slice.hosts
        plan.slice.insert()
        if plan.place is not hosts[0]:
            hosts[0].move_before(plan.place)
        if not plan.keeps_source:
            source.erase()
        self._buffers += filter(
            None, [privatize(each, hosts, *self.fast_memory) for each in private]
        )
        self._fused.add((source, hosts[0]))
        self.graph.changed(hosts[0])

    def _sink_sequential_loops(self, root: affine.For) -> affine.For:
        """Moves inwards the loops along which a dependence runs, so that slices can go deeper.

        Returns the loop that is then outermost. As in MLIR, a nest in another loop stays as it is.
        """
        nest = nests.perfect_nest(root)
        if len(nest) < 2 or any(loop.results for loop in nest) or nests.enclosing_loops(root):
            return root
        found = list(dependences(root, self.graph.aliases))
        depths = list(range(len(nest)))
        order = sorted(
            depths, key=lambda k: any(each.holds_where(f"i{k} != j{k}") for each in found)
        )
        if order == depths or any(each.is_broken_by(order) for each in found):
            return root
        if isinstance(permute(nest, order), Refusal):
            return root
        self.graph.changed(root)
        self.graph.changed(nest[order[0]])
        return nest[order[0]]
