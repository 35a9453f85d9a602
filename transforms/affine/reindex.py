"""Renumbers the iterations of one loop."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Aliases
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, composed
from pyopt.ir.affine import AffineDim
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.legality import broken_dependence
from pyopt.transforms.refusals import Refusal


def skew(loop: affine.For, outer: affine.For, factor: int) -> affine.For | Refusal:
    """Adds a multiple of the index of `outer` to that of `loop`. The order stays as it is."""
    if abs(factor) >= 2**31:
        return Refusal("so large a factor could overflow the index")
    back = nests.of_index(outer.induction_variable, AffineDim(0) * -factor)
    loop.set_lower_bound(*nests.difference(nests.lower_bound(loop), back))
    loop.set_upper_bound(*nests.difference(nests.upper_bound(loop), back))
    index = nests.of_index(loop.induction_variable, AffineDim(0))
    shift = nests.of_index(outer.induction_variable, AffineDim(0) * factor)
    nests.substitute_index(loop, nests.difference(index, shift))
    return loop


def reverse(loop: affine.For, aliases: Aliases) -> affine.For | Refusal:
    """Makes the iterations of `loop` run from the last to the first."""
    if loop.results:
        return Refusal("the loop carries values")
    if loop.step != 1 and not nests.has_plain_bounds(loop):
        return Refusal("the loop has both a step and a bound that is a minimum or a maximum")
    if refusal := broken_dependence(loop, aliases, lambda each: each.is_carried_by(0)):
        return refusal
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
    return loop


def _mirrored(bound: Applied) -> Applied:
    """What a bound on an index becomes on its negative: lower <= i exactly if -i < 1 - lower."""
    map, values = bound
    return composed(map.with_results([1 - result for result in map.results]), values)
