"""--buffer-deallocation-simplification: settles at compile time which buffers alias."""

from __future__ import annotations

from pyopt.analysis.aliases import BufferGroup, BufferOrigins
from pyopt.dialects import arith
from pyopt.dialects.bufferization import Dealloc
from pyopt.dialects.bufferization.canonicalize.ownership import keep_only
from pyopt.ir import I1, Operation, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily, patterns


class BufferDeallocationSimplification(Pass, name="buffer-deallocation-simplification"):
    """Remove the run-time alias checks whose outcome is known.

    Shortens and splits `bufferization.dealloc` ops, so that fewer addresses are compared.
    """

    display_name = "BufferDeallocationSimplificationPass"

    def run(self, op: Operation) -> None:
        rules = _Rules(BufferOrigins(op))
        own = PatternSet()
        own.add(Dealloc, rules.drop_retained_buffers)
        own.add(Dealloc, rules.drop_unrelated_retained)
        own.add(Dealloc, rules.split_off_unrelated)
        own.add(Dealloc, rules.settle_owned_retained)
        # Merging blocks would let buffers flow in ways that the analysis has not seen.
        apply_greedily(op, own | patterns.only(Dealloc), region_simplify="normal")


class _Rules:
    """The patterns, which share one analysis."""

    def __init__(self, analysis: BufferOrigins) -> None:
        self.analysis = analysis

    def _results_by_identity(self, op: Dealloc) -> dict[Value, list[Value]]:
        found: dict[Value, list[Value]] = {}
        for buffer, result in zip(op.retained, op.results):
            found.setdefault(self.analysis.identity(buffer), []).append(result)
        return found

    def drop_retained_buffers(self, op: Dealloc, rw: Rewriter) -> Replacement:
        """r = dealloc(x, y) if (a, b) retain(x)  ->  r = (dealloc(y) if (b) retain(x)) | a"""
        if not op.results or len(set(op.retained)) != len(op.results):
            return None
        results = self._results_by_identity(op)
        one_of_each = {self.analysis.identity(buffer): buffer for buffer in op.retained}
        retained = BufferGroup(self.analysis, one_of_each.values(), by_age=False)
        remaining = []
        for buffer, condition in zip(op.memrefs, op.conditions):
            same = results.get(self.analysis.identity(buffer))
            if same is None or retained.may_alias(buffer, is_member=True):
                remaining.append((buffer, condition))
                continue
            rw.after(op)
            for result in same:
                _widen(rw, result, condition)
        return keep_only(op, remaining)

    def drop_unrelated_retained(self, op: Dealloc, rw: Rewriter) -> Replacement:
        """A retained buffer that aliases none that may be freed gains no owner."""
        if not op.results:
            return None
        freed = BufferGroup(self.analysis, op.memrefs, by_age=True)
        related = [freed.may_alias(buffer) for buffer in op.retained]
        if all(related):
            return None
        unowned = iter([arith.constant(rw, 0, I1) for is_related in related if not is_related])
        kept = [buffer for buffer, is_related in zip(op.retained, related) if is_related]
        updated = iter(rw.insert(Dealloc(op.memrefs, op.conditions, kept)).results)
        return [next(updated if is_related else unowned) for is_related in related]

    def split_off_unrelated(self, op: Dealloc, rw: Rewriter) -> Replacement:
        """A buffer that aliases none of the others is freed by an op of its own."""
        if len(op.memrefs) <= 1:
            return None
        freed, retained = BufferGroup(self.analysis, op.memrefs, by_age=True), op.retained
        buffers, conditions, parts = [], [], []
        for buffer, condition in zip(op.memrefs, op.conditions):
            if freed.may_alias(buffer, is_member=True):
                buffers.append(buffer)
                conditions.append(condition)
            else:
                parts.append(rw.insert(Dealloc([buffer], [condition], retained)))
        if not parts:
            return None
        flags = list(rw.insert(Dealloc(buffers, conditions, retained)).results)
        for part in parts:
            flags = [rw.emit(arith.OrI(flag, other)) for flag, other in zip(flags, part.results)]
        return flags

    def settle_owned_retained(self, op: Dealloc, rw: Rewriter) -> Replacement:
        """r = dealloc(x, y) if (true, b) retain(x)  ->  dealloc(y) if (b) retain(x); r = true"""
        results = self._results_by_identity(op)
        unsettled = set(results)
        remaining = []
        for buffer, condition in zip(op.memrefs, op.conditions):
            identity = self.analysis.identity(buffer)
            if not condition.const or identity not in results:
                remaining.append((buffer, condition))
            elif identity in unsettled:
                unsettled.remove(identity)
                for result in results[identity]:
                    rw.replace_uses(result, condition)
        return None if unsettled else keep_only(op, remaining)


def _widen(rw: Rewriter, flag: Value, condition: Value) -> None:
    """Makes the users of `flag` see true also where `condition` holds."""
    merged = rw.insert(arith.OrI(flag, condition))
    rw.replace_uses(flag, merged.result, lambda use: use.op is not merged)
