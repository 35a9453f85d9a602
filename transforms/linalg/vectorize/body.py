"""Which values of the body of a structured op differ between the lanes of a vector, and how."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg
from pyopt.dialects.affine.expansion import expand_map
from pyopt.hints import Collection, Iterable
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter


def expand_applies(op: linalg.Structured, rw: Rewriter) -> None:
    """Turns each `affine.apply` of the body into arithmetic, which has a form for vectors."""
    for apply in op.body.ops:
        if isinstance(apply, affine.Apply):
            with rw.before(apply):
                rw.replace(apply, expand_map(rw, apply.map, apply.operands))


class Variation:
    """The `values` and `ops` that depend on the indices of some `loops`, or on some `arguments`."""

    def __init__(
        self, op: linalg.Structured, loops: Collection[int], arguments: Iterable[Value]
    ) -> None:
        self.body = op.body
        self.values = set(arguments)
        self.ops: list[Operation] = []
        self.uniform_ops: list[Operation] = []
        for inner in op.body.ops_without_terminator:
            is_counter = isinstance(inner, linalg.Index) and inner.dim in loops
            if is_counter or not self.values.isdisjoint(inner.operands):
                self.values.update(inner.results)
                self.ops.append(inner)
            else:
                self.uniform_ops.append(inner)

    def offsets(self, index: Value, loop: int) -> list[Value] | None:
        """If `index` is that of `loop` plus values that do not vary, those values."""
        terms = self._terms(index)
        steps = [term.producer for term in terms if isinstance(term.producer, linalg.Index)]
        if not steps or [term for term in terms if term in self.values] != [steps[-1].result]:
            return None
        return [x for x in terms if x not in self.values] if steps[-1].dim == loop else None

    def _terms(self, index: Value) -> list[Value]:
        """What the body adds up to get `index`. A sum that is used again counts as one term."""
        terms, pending, seen = [], [index], set()
        while pending:
            term = pending.pop()
            is_sum = isinstance(term.producer, arith.AddI) and term.block is self.body
            if term.producer and is_sum and term not in seen:
                pending += reversed(term.producer.operands)
            else:
                terms.append(term)
            seen.add(term)
        return terms
