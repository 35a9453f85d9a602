"""Applies folds and patterns until nothing changes.

The order of work is MLIR's, step for step, because it decides the order of the resulting ops.
"""

from __future__ import annotations

from pyopt.hints import Final, Iterable, final
from pyopt.ir.block import Region
from pyopt.ir.definition import is_from_plugin
from pyopt.ir.effects import is_dead
from pyopt.ir.operation import Operation, walk
from pyopt.ir.purity import CACHES
from pyopt.ir.symbols import lookup_count
from pyopt.ir.traits import CONSTANT
from pyopt.ir.value import Value
from pyopt.rewrite.constants import ConstantPool
from pyopt.rewrite.folding import NOTES, Notes, fold, folds, materialize, new_constants
from pyopt.rewrite.patterns import PatternSet, blame, has_plugin_patterns, restless
from pyopt.rewrite.regions import erase_unreachable_blocks, has_independent_ops, simplify_regions
from pyopt.rewrite.rewriter import Rewriter

# How often plugins may rewrite in one sweep, beyond which they are taken to go round in circles.
_PLUGIN_REWRITES: Final = 100_000
_PLUGIN_REWRITES_PER_OP: Final = 100
_FEW_OPERANDS: Final = 8


def apply_greedily(
    root: Operation,
    patterns: PatternSet,
    *,
    top_down: bool = False,
    region_simplify: str = "aggressive",
    max_iterations: int = 10,
    max_rewrites: int = -1,
    folding: bool = True,
    merge_constants: bool = True,
) -> bool:
    """Rewrites what is inside `root`, and returns whether that came to rest within the limits.

    `region_simplify` is "disabled", "normal" or "aggressive". A limit of -1 is none.
    """
    converged = True
    for region in root.regions:
        driver = _Driver(region, patterns, folding, max_rewrites)
        at_rest: set[Operation | Region] = set()  # another sweep would find nothing in these
        iterations = 0
        changed = True
        while changed and iterations != max_iterations:
            iterations += 1
            changed = False
            # A function at a time gives the same result, and stays in the processor's cache.
            parts: list[Operation | Region] = [region]
            if max_rewrites < 0 and has_independent_ops(region):
                parts = [*region.ops]
            for part in parts if top_down else parts[::-1]:
                if part in at_rest:
                    continue
                lookups = lookup_count()
                has_changed = driver.sweep(part, top_down, merge_constants, region_simplify)
                changed = changed or has_changed
                # Then it may depend on other parts, or have changed them.
                if lookups != lookup_count() or has_plugin_patterns():
                    if has_changed:
                        at_rest.clear()
                elif CACHES and not has_changed and not driver.stack:
                    at_rest.add(part)
        converged = converged and not changed
    return converged


def _regions_of(part: Operation | Region) -> tuple[Region, ...]:
    return (part,) if isinstance(part, Region) else part.regions


def _has_several_blocks(ops: list[Operation]) -> bool:
    for op in ops:
        for region in op.regions:
            if region.first is not region.last:
                return True
    return False


def apply_to_ops(ops: Iterable[Operation], patterns: PatternSet, reach: str = "any") -> bool:
    """Rewrites `ops`, and returns whether anything changed.

    `reach` says what else may be rewritten: "any" op affected, only "new" ops, or "none".
    """
    roots = list(ops)
    if not roots:
        return False
    scope = roots[0].parent_region
    for op in roots:
        while scope is not None and not scope.encloses(op.parent_region):
            scope = scope.parent_region
    driver = _Driver(scope, patterns, True, -1)
    driver.allowed = None if reach == "any" else set(roots)
    driver.allows_new = reach == "new"
    for op in roots:
        driver.push(op)
    return driver.run()


def _uses_itself(op: Operation) -> bool:
    """As in a loop that has just become unreachable. Rewrites of such an op may never end."""
    for use in op.uses:  # noqa: SIM110
        if use.value.producer is op:
            return True
    return False


@final
class _Driver(Rewriter):
    def __init__(
        self, scope: Region | None, patterns: PatternSet, folding: bool, max_rewrites: int
    ) -> None:
        super().__init__()
        self.scope = scope
        self.patterns = patterns
        self.folding = folding
        self.max_rewrites = max_rewrites
        self.allowed: set[Operation] | None = None
        self.allows_new = False
        self.patience = 0
        self.stack: list[Operation] = []
        self.queued: set[Operation] = set()
        self.notes: Notes = {}

    def sweep(
        self, part: Operation | Region, top_down: bool, merge_constants: bool, region_simplify: str
    ) -> bool:
        """Rewrites each op of `part`, and returns whether anything changed."""
        if isinstance(part, Operation) and part.is_erased:
            return False
        ops = part.walk(not top_down) if isinstance(part, Region) else walk(part, not top_down)
        self.seed(ops, top_down, merge_constants)
        changed = False
        if isinstance(part, Region) or _has_several_blocks(ops):
            for region in _regions_of(part):
                changed = erase_unreachable_blocks(region, self) or changed
        changed = self.run() or changed
        if region_simplify != "disabled":
            for region in _regions_of(part):
                changed = simplify_regions(region, self, region_simplify == "aggressive") or changed
        return changed

    def seed(self, ops: list[Operation], top_down: bool, merge_constants: bool) -> None:
        self.stack.clear()
        self.queued.clear()
        pool = ConstantPool(self)
        for op in ops:
            self.patterns.for_definition(op.definition)  # its dialect may have some for others' ops
            is_constant = op.definition.traits & CONSTANT and op.results[0].constant is not None
            if not (merge_constants and is_constant) or pool.adopt(op) is op:
                outer: Operation | None = op  # as `enqueue`, but nothing has left the queue yet
                while outer is not None and outer not in self.queued:
                    self.push(outer)
                    block = outer.parent
                    outer = None if block is None or block.parent is self.scope else block.parent_op
        if top_down:
            self.stack.reverse()

    def push(self, op: Operation) -> None:
        if op not in self.queued and (self.allowed is None or op in self.allowed):
            self.queued.add(op)
            self.stack.append(op)

    def enqueue(self, op: Operation) -> None:
        """Pushes `op` and the ops around it, unless it is outside the scope."""
        if self.notes:
            self.notes.pop(op.definition, None)
        outer: Operation | None = op
        count = 1
        while outer is not None:
            region = None if outer.parent is None else outer.parent.parent
            if region is self.scope:
                break
            outer = None if region is None else region.parent
            count += 1
        inner = None if outer is None else op
        while inner is not None and count:
            self.push(inner)
            inner = None if inner.parent is None else inner.parent.parent_op
            count -= 1

    def run(self) -> bool:
        self.notes = {}
        token = NOTES.set(self.notes if CACHES else None)
        try:
            return self.drain()
        finally:
            NOTES.reset(token)

    def drain(self) -> bool:
        changed = False
        rewrites = 0
        self.patience = _PLUGIN_REWRITES + _PLUGIN_REWRITES_PER_OP * len(self.stack)
        while self.stack and rewrites != self.max_rewrites:
            op = self.stack.pop()
            self.queued.discard(op)
            if op.is_erased:
                continue
            try:
                if is_dead(op):
                    self.erase(op)
                    changed = True
                elif _uses_itself(op):
                    continue
                elif self.folding and self.try_fold(op):
                    changed = True
                elif self.try_patterns(op):
                    changed = True
                    rewrites += 1
            except Exception as error:
                blame(error, op)
                raise
        return changed

    def try_fold(self, op: Operation) -> bool:
        folded = None if op.definition.traits & CONSTANT else fold(op)
        if folded is None:
            return False
        if not folded:
            self.count_rewrite(op, folds.get(op))
            self.enqueue(op)
            return True
        values = materialize(op, folded)
        if values is None:
            return False
        self.start_at(op)
        for constant in new_constants(values):
            self.insert(constant)
        self.replace_results(op, values)
        return True

    def try_patterns(self, op: Operation) -> bool:
        for pattern in self.patterns.for_definition(op.definition):
            self.start_at(op)
            replacement: object = pattern(op, self)
            if replacement is None:
                continue
            self.count_rewrite(op, pattern)
            if replacement is not op:
                self.replace_for(pattern, op, replacement)
            elif not op.is_erased:
                self.enqueue(op)
            return True
        return False

    def count_rewrite(self, op: Operation, hook: object) -> None:
        if is_from_plugin(hook):
            self.patience -= 1
            if self.patience < 0:
                raise restless(op, hook)

    def on_inserted(self, op: Operation) -> None:
        if self.allows_new and self.allowed is not None:
            self.allowed.add(op)
        self.enqueue(op)

    def modified(self, op: Operation) -> None:
        self.enqueue(op)

    def on_erased(self, op: Operation) -> None:
        """Revisits the producers that are left with at most one user."""
        if self.notes:
            self.notes.pop(op.definition, None)
        seen: set[Value] | None = set() if len(op.uses) > _FEW_OPERANDS else None
        for use in op.uses:
            producer = use.value.producer
            if producer is None or (seen is not None and use.value in seen):
                continue
            if seen is not None:
                seen.add(use.value)
            other: Operation | None = None
            peer = use.value.first_use
            while peer is not None and (peer.op is op or peer.op is other or other is None):
                if peer.op is not op:
                    other = peer.op
                peer = peer.next
            if peer is None:
                self.enqueue(producer)
