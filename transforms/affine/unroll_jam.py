"""Unrolls a loop, and merges the copies of its inner loops."""

from __future__ import annotations

from itertools import groupby

from pyopt.dialects import affine, arith, scf
from pyopt.dialects.affine.analysis import Aliases, Dependence, first_difference
from pyopt.dialects.arith.reductions import ReductionKind
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, Dominance, Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import nests, unroll
from pyopt.transforms.affine.legality import broken_dependence
from pyopt.transforms.affine.reductions import Reduction, reductions_of
from pyopt.transforms.budgets import Budget
from pyopt.transforms.refusals import Refusal


def unroll_and_jam(
    loop: affine.For, factor: int, aliases: Aliases, budget: Budget
) -> list[affine.For] | Refusal:
    """Returns the loops that are left: the jammed one, and one for the iterations past it."""
    layout, innermost = Layout(loop), nests.perfect_nest(loop)[-1]
    kept = innermost.body if innermost.find(affine.For) == [innermost] else None
    if refusal := (
        unroll.why_not_unrolled(loop, factor)
        or _why_not_jammed(loop)
        or broken_dependence(
            loop,
            aliases,
            lambda each: layout.reverses(each, nests.same_chunk(loop, 0, factor)),
            kept,
        )
    ):
        return refusal
    are_used = [result.is_used for result in loop.results]
    rest = unroll.prepare_for_copies(loop, factor, budget)
    reductions = reductions_of(loop) or []
    layout.jam(factor, unroll.widen_step(loop, factor))
    for position, reduction in enumerate(reductions):
        positions = range(position, len(loop.results), len(reductions))
        if are_used[position]:
            _start_once(loop, positions, reduction.kind)
        _combine_copies(loop, positions, reduction)
    nests.promote_single_iteration(loop)
    return [each for each in (loop, rest) if each is not None and not each.is_erased]


def _why_not_jammed(loop: affine.For) -> Refusal | None:
    for inner in loop.find(affine.For):
        bounds = [*inner.lower_bound_operands, *inner.upper_bound_operands]
        if not all(map(loop.is_defined_outside, bounds)):
            return Refusal("the bounds of an inner loop vary")
    reductions = reductions_of(loop)
    if reductions is None:
        return Refusal("it carries a value that is not a reduction")
    used = [reduction for reduction, result in zip(reductions, loop.results) if result.is_used]
    if not all(reduction.is_associative for reduction in used):
        return Refusal("it would reorder floating-point operations that lack 'reassoc'")
    if any(type.element_type is not type and DYNAMIC in type.shape for type in loop.types):
        return Refusal("it reduces a tensor of unknown size")
    return None


class Layout:
    """The loops that the copies will share, and the runs of other ops between them."""

    def __init__(self, root: affine.For | scf.For) -> None:
        self.loops: list[affine.For | scf.For] = []
        self.runs: list[list[Operation]] = []
        self._gather(root)
        self._run_of = {
            nested: position
            for position, run in enumerate(self.runs)
            for op in run
            for nested in op.walk()
        }

    def _gather(self, loop: affine.For | scf.For) -> None:
        self.loops.append(loop)
        ops = loop.body.ops_without_terminator
        for is_loop, group in groupby(ops, lambda op: isinstance(op, type(loop))):
            if not is_loop:
                self.runs.append(list(group))
                continue
            for inner in group:
                assert isinstance(inner, affine.For | scf.For)
                self._gather(inner)

    def reverses(self, dependence: Dependence, together: str) -> bool:
        """Whether the target, in a later copy than the source, would come to run before it.

        `together` is the condition that both are in the same iteration of the new loop.
        """
        source, target = dependence.source.op, dependence.target.op
        depth = sum(loop.encloses(source) and loop.encloses(target) for loop in self.loops)
        cases = [first_difference(range(1, k + 1), ">") for k in range(1, depth)]
        if self._run_of[target] < self._run_of[source]:
            cases.append(first_difference(range(1, depth), "=") if depth > 1 else "true")
        if not cases:
            return False
        return dependence.holds_where(f"i0 < j0 and {together} and ({' or '.join(cases)})")

    def jam(self, factor: int, index_of_copy: unroll.IndexOfCopy) -> None:
        """Repeats each run. Each loop comes to carry its values once for each copy."""
        mappings: list[dict[Value, Value]] = [{} for _ in range(factor)]
        for loop in self.loops:
            _carry_copies(loop, mappings)
        index, rw = self.loops[0].induction_variable, Rewriter(self.loops[0])
        for copy in reversed(range(1, factor)):
            mapping = mappings[copy]
            for run in self.runs:
                rw.after(run[-1])
                if index.is_used:
                    mapping[index] = index_of_copy(copy, rw)
                for op in run:
                    rw.clone(op, mapping)
            for loop in self.loops:
                count = len(loop.results) // factor
                for uses in (loop.init_uses, loop.yielded_uses):
                    for use, original in zip(uses[copy * count :], uses[:count]):
                        value = mapping.get(original.value, original.value)
                        is_late = value is index or not Dominance().is_available(value, use.op)
                        if original.value is index and is_late:
                            rw.before(use.op)
                            value = index_of_copy(copy, rw)
                        use.set(value)


def _carry_copies(loop: affine.For | scf.For, mappings: Sequence[dict[Value, Value]]) -> None:
    inits, yielded = [use.value for use in loop.init_uses], loop.body.terminator.operands
    arguments, results = list(loop.carried_arguments), list(loop.results)
    for mapping in mappings[1:] if inits else ():
        loop.append_operands(inits)
        loop.body.terminator.append_operands(yielded)
        mapping.update({old: loop.body.add_argument(old.type, old.location) for old in arguments})
        mapping.update(zip(results, loop.append_results([old.type for old in results])))


def _start_once(loop: affine.For, positions: Sequence[int], kind: ReductionKind) -> None:
    """Makes only the first of the partial results at `positions` take in the initial value."""
    first, *others = positions
    init = loop.inits[first]
    neutral = kind.neutral(init.type)
    if not kind.is_idempotent and (init.const is None or float(init.const) != neutral):
        value = arith.constant(Rewriter(loop), neutral, init.type)
        for position in others:
            loop.init_uses[position].set(value)


def _combine_copies(loop: affine.For, positions: Sequence[int], reduction: Reduction) -> None:
    rw = Rewriter(loop)
    first, *others = positions
    total = loop.results[first]
    users = total.uses
    rw.after(loop)
    for position in reversed(others):
        total = rw.emit(reduction.combiner.create([total, loop.results[position]], [total.type]))
    for use in users:
        use.set(total)
