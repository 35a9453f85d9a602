"""Common subexpression elimination."""

from __future__ import annotations

from pyopt.hints import final
from pyopt.ir.block import Block, Region
from pyopt.ir.dominance import DominatorTree, is_graph_region
from pyopt.ir.effects import READ, WRITE, all_effects, is_dead, is_effect_free, own_effects
from pyopt.ir.equivalence import op_key
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.operation import Operation, destroy, is_used
from pyopt.ir.traits import ISOLATED, RECURSIVE_EFFECTS, TERMINATOR
from pyopt.rewrite.rewriter import announce_replacement


def eliminate_common_subexpressions(root: Operation) -> bool:
    """Replaces each op in `root` that repeats one that dominates it. Returns whether any did."""
    eliminator = _Eliminator()
    for region in root.regions:
        eliminator.simplify_region(region)
    for op in eliminator.redundant:
        if not op.is_erased:
            destroy(op)
    return bool(eliminator.redundant)


@final
class _Eliminator:
    def __init__(self) -> None:
        self.known: dict[object, Operation] = {}
        self.added: list[object] = []  # the keys of `known`, in order, to leave scopes by
        self.redundant: list[Operation] = []

    def forget_down_to(self, count: int) -> None:
        while len(self.added) > count:
            del self.known[self.added.pop()]

    def simplify_region(self, region: Region) -> None:
        entry, outer = region.first, len(self.added)
        if entry is not None and entry.next is None:
            self.simplify_block(entry)
        elif entry is not None:
            tree = DominatorTree(region)
            pending = [(entry, outer)]
            while pending:
                block, scope = pending.pop()
                self.forget_down_to(scope)
                self.simplify_block(block)
                pending += [(child, len(self.added)) for child in reversed(tree.children(block))]
        self.forget_down_to(outer)

    def simplify_nested(self, op: Operation) -> None:
        known, added = self.known, self.added
        if op.definition.traits & ISOLATED or not op.definition.registered:
            self.known, self.added = {}, []
        for region in op.regions:
            self.simplify_region(region)
        self.known, self.added = known, added

    def simplify_block(self, block: Block) -> None:
        reads: dict[object, Operation] = {}  # since the last write
        for op in block.ops:
            if op.regions:
                self.simplify_nested(op)
            if op.definition.traits & TERMINATOR:
                continue
            if is_dead(op):
                self.redundant.append(op)
            elif is_effect_free(op):
                self.reuse(op, self.known)
            elif _only_reads(op):
                self.reuse(op, reads)
            elif reads and _may_write(op):
                reads.clear()

    def reuse(self, op: Operation, table: dict[object, Operation]) -> None:
        for region in op.regions:
            if region.first is not region.last:
                return
        key = op_key(op)
        earlier = table.setdefault(key, op)
        if earlier is op:
            if table is self.known:
                self.added.append(key)
            return
        announce_replacement(op, earlier.results)
        # In a graph, an op that is already in the table may use `op`; its key must stay right.
        is_graph = op.parent is not None and is_graph_region(op.parent.region)
        for result in op.results:
            for use in result.uses:
                if not (is_graph and op_key(use.op) in self.known):
                    use.set(earlier.results[result.index])
        if not is_used(op):
            self.redundant.append(op)
        if earlier.location is UNKNOWN:
            earlier.location = op.location


def _only_reads(op: Operation) -> bool:
    effects = None if op.definition.traits & RECURSIVE_EFFECTS else own_effects(op)
    return effects is not None and all(effect.kind == READ for effect in effects)


def _may_write(op: Operation) -> bool:
    effects = all_effects(op)
    return effects is None or any(effect.kind == WRITE for effect in effects)
