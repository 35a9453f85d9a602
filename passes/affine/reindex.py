"""--affine-loop-skew and --affine-loop-reverse, which each renumber the iterations of one loop."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, composed
from pyopt.ir import Operation
from pyopt.ir.affine import AffineDim
from pyopt.passes.affine import nests
from pyopt.passes.affine.base import LoopPass, remark
from pyopt.pipeline import Pass, option


class LoopSkew(Pass):
    """Adds a multiple of the first index of each outermost nest to the second.

    The iterations keep their order, so this is always legal; it prepares for an interchange.
    """

    anchor = "function"
    display_name = "AffineLoopSkew"
    factor: int = option(default=1, help="How many times the first index is added.")

    def run(self, op: Operation) -> None:
        for root in nests.outermost_loops(op):
            nest = nests.perfect_nest(root)
            if len(nest) < 2:
                remark(root, "not skewed: the perfect nest has only one loop")
            elif abs(self.factor) >= 2**31:
                remark(root, "not skewed: so large a factor could overflow the index")
            elif self.factor:
                _skew(nest[1], root, self.factor)


def _skew(loop: affine.For, outer: affine.For, factor: int) -> None:
    back = nests.of_index(outer.induction_variable, AffineDim(0) * -factor)
    loop.set_lower_bound(*nests.difference(nests.lower_bound(loop), back))
    loop.set_upper_bound(*nests.difference(nests.upper_bound(loop), back))
    index = nests.of_index(loop.induction_variable, AffineDim(0))
    shift = nests.of_index(outer.induction_variable, AffineDim(0) * factor)
    nests.substitute_index(loop, nests.difference(index, shift))


class LoopReverse(LoopPass):
    """Runs the iterations of one loop of each outermost nest from the last to the first."""

    display_name = "AffineLoopReverse"
    depth: int = option(default=0, minimum=0, help="Which loop; 0 is the outermost.")

    def transform(self, function: Operation) -> None:
        for root in nests.outermost_loops(function):
            nest = nests.perfect_nest(root)
            if obstacle := _why_not_reversed(nest, self.depth):
                remark(root, f"not reversed: {obstacle}")
            elif not self.refuses(root, "not reversed", lambda d: d.is_carried_by(self.depth)):
                _reverse(nest[self.depth])


def _why_not_reversed(nest: list[affine.For], depth: int) -> str | None:
    if depth >= len(nest):
        return f"the perfect nest has no loop at depth {depth}"
    if nest[depth].results:
        return "the loop carries values"
    if nest[depth].step != 1 and not nests.has_plain_bounds(nest[depth]):
        return "the loop has both a step and a bound that is a minimum or a maximum"
    return None


def _reverse(loop: affine.For) -> None:
    lower, upper = nests.lower_bound(loop), nests.upper_bound(loop)
    index = nests.of_index(loop.induction_variable, AffineDim(0))
    if nests.has_plain_bounds(loop):
        map, values = joined([lower, upper, index])
        first, end, position = map.results
        last = end - 1 - (end - 1 - first) % loop.step
        nests.substitute_index(loop, composed(map.with_results([first + last - position]), values))
    else:
        loop.set_lower_bound(*_mirrored(upper))
        loop.set_upper_bound(*_mirrored(lower))
        nests.substitute_index(loop, nests.of_index(loop.induction_variable, -AffineDim(0)))


def _mirrored(bound: Applied) -> Applied:
    """What a bound on an index becomes on its negative: lower <= i exactly if -i < 1 - lower."""
    map, values = bound
    return composed(map.with_results([1 - result for result in map.results]), values)
