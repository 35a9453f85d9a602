"""Unrolls a loop, and merges the copies of its inner loops."""

from __future__ import annotations

from itertools import groupby

from pyopt.dialects import affine, arith
from pyopt.dialects.affine.analysis import Aliases, Dependence, first_difference
from pyopt.dialects.arith.reductions import ReductionKind
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, Operation, Value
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
    layout, innermost = _Layout(loop), nests.perfect_nest(loop)[-1]
    kept = innermost.body if innermost.find(affine.For) == [innermost] else None
    if refusal := (
        unroll.why_not_unrolled(loop, factor)
        or _why_not_jammed(loop)
        or broken_dependence(loop, aliases, lambda each: layout.reverses(each, factor), kept)
    ):
        return refusal
    are_used = [result.is_used for result in loop.results]
    rest = unroll.prepare_for_copies(loop, factor, budget)
    jammed = _jam(layout, factor, are_used)
    nests.promote_single_iteration(jammed)
    return [each for each in (jammed, rest) if each is not None and not each.is_erased]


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


class _Layout:
    """The loops that the copies will share, and the runs of other ops between them."""

    def __init__(self, root: affine.For) -> None:
        self.loops: list[affine.For] = []
        self.runs: list[list[Operation]] = []
        self._gather(root)
        self._run_of = {
            nested: position
            for position, run in enumerate(self.runs)
            for op in run
            for nested in op.walk()
        }

    def _gather(self, loop: affine.For) -> None:
        self.loops.append(loop)
        ops = loop.body.ops_without_terminator
        for is_loop, group in groupby(ops, lambda op: isinstance(op, affine.For)):
            if not is_loop:
                self.runs.append(list(group))
                continue
            for inner in group:
                assert isinstance(inner, affine.For)
                self._gather(inner)

    def reverses(self, dependence: Dependence, factor: int) -> bool:
        """Whether the target, in a later copy than the source, would come to run before it."""
        source, target = dependence.source.op, dependence.target.op
        depth = sum(loop.encloses(source) and loop.encloses(target) for loop in self.loops)
        cases = [first_difference(range(1, k + 1), ">") for k in range(1, depth)]
        if self._run_of[target] < self._run_of[source]:
            cases.append(first_difference(range(1, depth), "=") if depth > 1 else "true")
        if not cases:
            return False
        together = nests.same_chunk(self.loops[0], 0, factor)
        return dependence.holds_where(f"i0 < j0 and {together} and ({' or '.join(cases)})")


def _jam(layout: _Layout, factor: int, are_used: Sequence[bool]) -> affine.For:
    """Returns the outermost loop, which is a new op if it carries values."""
    root = layout.loops[0]
    reductions, step = reductions_of(root) or [], root.step
    mappings: list[dict[Value, Value]] = [{} for _ in range(factor)]
    loops = [_carry_copies(loop, mappings) for loop in layout.loops]
    root = loops[0]
    root.step = step * factor
    rw = Rewriter(root)
    for copy in reversed(range(1, factor)):
        mapping = mappings[copy]
        for run in layout.runs:
            rw.after(run[-1])
            mapping |= unroll.index_of_copy(root.induction_variable, copy * step, rw)
            for op in run:
                rw.clone(op, mapping)
        for loop in loops:
            count = len(loop.results) // factor
            for uses in (loop.init_uses, loop.yielded_uses):
                for use, original in zip(uses[copy * count :], uses[:count]):
                    use.set(mapping.get(original.value, original.value))
    for position, reduction in enumerate(reductions):
        positions = range(position, len(root.results), len(reductions))
        if are_used[position]:
            _start_once(root, positions, reduction.kind)
        _combine_copies(root, positions, reduction)
    return root


def _carry_copies(loop: affine.For, mappings: Sequence[dict[Value, Value]]) -> affine.For:
    """Replaces `loop` by one that carries its values once for each of `mappings`."""
    count, factor = len(loop.results), len(mappings)
    if not count:
        return loop
    rw = Rewriter(loop)
    bounds = nests.lower_bound(loop), nests.upper_bound(loop)
    wide = rw.insert(nests.new_loop(*bounds, loop.step, [*loop.inits] * factor))
    for name, attribute in loop.discardable_attrs.items():
        wide.set_attr(name, attribute)
    rw.inline_block(loop.body, wide.body, wide.body.arguments)
    wide.body.terminator.set_operands(wide.body.terminator.operands * factor)
    rw.replace(loop, wide.results[:count])
    for copy, mapping in enumerate(mappings):
        for values in (wide.carried_arguments, wide.results):
            mapping.update(zip(values[:count], values[copy * count :]))
    return wide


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
