"""Splits a perfect nest into loops over tiles and loops within one."""

from __future__ import annotations

from math import isqrt

from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Aliases
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, canonical, composed
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, IntegerSet
from pyopt.ir.affine import AffineConstant, AffineDim, Flattener
from pyopt.ir.affine.expr import split_constant
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.legality import broken_dependence
from pyopt.transforms.affine.working_set import working_set_bytes
from pyopt.transforms.refusals import Refusal

DEFAULT_SIZE = 4


def tile(
    nest: Sequence[affine.For], sizes: Sequence[int], aliases: Aliases
) -> list[affine.For] | Refusal:
    """Replaces `nest`, and returns the loops over tiles and then those within one."""
    if refusal := why_not_tiled(nest):
        return refusal
    if any(size * loop.step >= 2**63 for loop, size in zip(nest, sizes)):
        return Refusal("the step would overflow")
    if reordered := _reordered_pairs(nest, sizes):
        refusal = broken_dependence(
            nest[0], aliases, lambda each: each.holds_where(reordered), nest[-1].body
        )
    return refusal or _tile(nest, sizes)


def why_not_tiled(nest: Sequence[affine.For]) -> Refusal | None:
    """What rules out tiles of any size."""
    if any(loop.results for loop in nest):
        return Refusal("a loop carries values")
    if not nests.is_rectangular(nest):
        return Refusal("the bounds of one loop depend on another")
    return None


def sizes_for_cache(nest: Sequence[affine.For], cache_bytes: int) -> list[int]:
    """Sizes that multiply to the factor by which the data of `nest` exceed a cache."""
    depth, total = len(nest), working_set_bytes(nest[0])
    sizes = [DEFAULT_SIZE] * depth
    if total is not None:
        excess = min(max(1, -(-total // cache_bytes)), 2**32)
        side = int(excess ** (1 / depth))
        sizes = [side] * (depth - 1) + [max(1, excess // side ** (depth - 1))]
    return [_dividing_size(loop, size) for loop, size in zip(nest, sizes)]


def _dividing_size(loop: affine.For, size: int) -> int:
    """The nearest size, going down, that gives at least two tiles and no partial one."""
    count = nests.constant_trip_count(loop)
    if not count:
        return size
    size = min(size, max(1, count // 2))
    small = [factor for factor in range(1, min(size, isqrt(count)) + 1) if count % factor == 0]
    return max(each for factor in small for each in (factor, count // factor) if each <= size)


def _reordered_pairs(nest: Sequence[affine.For], sizes: Sequence[int]) -> str:
    """The condition that the later of two iterations is in an earlier tile; empty if none is."""
    same = [nests.same_chunk(loop, depth, sizes[depth]) for depth, loop in enumerate(nest)]
    cases: list[str] = []
    for depth, loop in enumerate(nest):
        if max(sizes[:depth], default=1) > 1:
            earlier = f"j{depth} < i{depth}"
            if loop.constant_lower_bound is not None:
                earlier = same[depth].replace(" = ", " > ")
            cases.append(" and ".join([*same[:depth], earlier]))
    return " or ".join(cases)


def _tile(nest: Sequence[affine.For], sizes: Sequence[int]) -> list[affine.For]:
    rw = Rewriter(nest[0])
    outer: list[affine.For] = []
    for loop, size in zip(nest, sizes):
        bounds = nests.lower_bound(loop), nests.upper_bound(loop)
        outer.append(rw.insert(nests.new_loop(*bounds, loop.step * size)))
        rw.at_start(outer[-1].body)
    inner: list[affine.For] = []
    for loop, size, tiles in zip(nest, sizes, outer):
        start = nests.of_index(tiles.induction_variable, AffineDim(0))
        inner.append(rw.insert(nests.new_loop(start, _end_of_tile(loop, size, tiles), loop.step)))
        rw.at_start(inner[-1].body)
        loop.induction_variable.replace_uses(inner[-1].induction_variable)
    nests.move_body(nest[-1].body, inner[-1].body)
    rw.erase(nest[0])
    return outer + inner


def _end_of_tile(loop: affine.For, size: int, tiles: affine.For) -> Applied:
    start, count = tiles.induction_variable, nests.constant_trip_count(loop)
    if count is not None and count < size:
        return nests.of_index(start, AffineDim(0) + count * loop.step)
    if nests.trip_count_divisor(loop) % size == 0:
        return nests.of_index(start, AffineDim(0) + size * loop.step)
    end, values = nests.upper_bound(loop)
    values.insert(end.num_dims, start)
    ends = [AffineDim(end.num_dims) + size * loop.step, *end.results]
    return AffineMap(end.num_dims + 1, end.num_symbols, ends), values


def separate_full_tiles(inner: Sequence[affine.For]) -> affine.If:
    """Branches to a copy of `inner` whose loops have constant trip counts, where a tile is full."""
    full_ends: list[Applied] = []
    margins: list[Applied] = []
    for loop in inner:
        end, values = nests.upper_bound(loop)
        full_ends.append(canonical(end.slice(0, 1), values))
        margins.append((end.with_results([e - end.results[0] for e in end.results[1:]]), values))
    margin, values = composed(*joined(margins))
    least: dict[AffineExpr, int] = {}
    for terms, constant in (split_constant(result, "+", 0) for result in margin.results):
        least[terms] = min(constant, least.get(terms, constant))
    margin = margin.with_results([terms + constant for terms, constant in least.items()])
    condition = IntegerSet(0, 0, [AffineConstant(0)], [True])
    if margin.results:
        equalities = [False] * len(margin.results)
        condition = IntegerSet(margin.num_dims, margin.num_symbols, margin.results, equalities)

    rw = Rewriter(inner[0])
    branch = rw.insert(affine.If(values, condition, types=()))
    rw.at_start(branch.then_region.entry)
    for loop, full_end in zip(nests.perfect_nest(rw.clone(inner[0])), full_ends):
        loop.set_upper_bound(*full_end)
    rw.add_block(branch.else_region)
    inner[0].move_before(rw.insert(affine.Yield()))
    return branch


def is_separable(loop: affine.For) -> bool:
    """Whether the full tiles of a loop that is not yet tiled could be separated."""
    map, _ = joined([nests.lower_bound(loop), nests.upper_bound(loop)])
    flattener = Flattener(map.num_dims, map.num_symbols)
    is_linear = flattener.flatten_all(map.results) is not None and not flattener.locals
    return is_linear and loop.step == 1
