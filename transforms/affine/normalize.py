"""Makes a loop count from 0 in steps of 1."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.dialects.affine.operands import composed
from pyopt.ir import AffineMap
from pyopt.ir.affine import AffineConstant, AffineDim
from pyopt.rewrite import Builder
from pyopt.transforms.affine import nests
from pyopt.transforms.refusals import Refusal


def normalize(loop: affine.For) -> affine.For | Refusal:
    if nests.is_normalized(loop):
        return loop
    if len(loop.lower_bound_map.results) != 1:
        return Refusal("its lower bound is a maximum")
    lower, step = nests.lower_bound(loop), loop.step
    spans, values = composed(*nests.difference(nests.upper_bound(loop), lower))
    loop.set_upper_bound(spans.with_results([span.ceildiv(step) for span in spans.results]), values)
    loop.set_lower_bound(AffineMap.constant(0))
    loop.step = 1
    backwards = nests.of_index(loop.induction_variable, AffineDim(0) * -step)
    nests.substitute_index(loop, composed(*nests.difference(lower, backwards)))
    return loop


def normalize_parallel(loop: affine.Parallel) -> affine.Parallel | Refusal:
    lower, upper, steps = loop.lower_bounds_map, loop.upper_bounds_map, loop.steps
    if not len(lower.results) == len(upper.results) == len(steps):
        return Refusal("a bound is a minimum or a maximum")
    zeros = AffineMap(0, 0, [AffineConstant(0)] * len(steps))
    if lower.results == zeros.results and all(step == 1 for step in steps):
        return loop
    lower_values, num_dims = list(loop.lower_bounds_operands), lower.num_dims
    spans, values = nests.difference(
        (upper, list(loop.upper_bounds_operands)), (lower, lower_values)
    )
    b = Builder(loop.body.first, loop.location)
    for index, start, step in zip(loop.induction_variables, lower.results, steps):
        map = AffineMap(num_dims + 1, lower.num_symbols, [start + AffineDim(num_dims) * step])
        uses, inputs = index.uses, [*lower_values[:num_dims], index, *lower_values[num_dims:]]
        original = b.emit(affine.Apply(map, inputs))
        for use in uses:
            use.set(original)
    loop.lower_bounds_map, loop.map_operands, loop.steps = zeros, values, [1] * len(steps)
    loop.upper_bounds_map = spans.with_results([s.ceildiv(n) for s, n in zip(spans.results, steps)])
    return loop
