"""--affine-loop-tile."""

from __future__ import annotations

from math import isqrt

from pyopt.dialects import affine
from pyopt.dialects.affine.compose import joined
from pyopt.dialects.affine.operands import Applied, canonical, composed
from pyopt.hints import Sequence
from pyopt.ir import AffineExpr, AffineMap, IntegerSet, Operation
from pyopt.ir.affine import AffineConstant, AffineDim, Flattener
from pyopt.ir.affine.expr import split_constant
from pyopt.passes.affine import nests
from pyopt.passes.affine.base import LoopPass, remark
from pyopt.pipeline import option
from pyopt.rewrite import Rewriter

_DEFAULT_SIZE = 4
_REFUSAL = "not tiled"


class LoopTile(LoopPass):
    """Splits each perfect nest at the top of a function into loops over tiles and within one."""

    display_name = "AffineLoopTiling"
    cache_size: int = option(
        default=512, minimum=0, help="Without given sizes, aim at a cache of this many KiB."
    )
    separate: bool = option(default=False, help="Give full tiles loops of their own.")
    tile_size: int = option(default=0, minimum=0, help="The iterations in a tile, for every loop.")
    tile_sizes: tuple[int, ...] = option(
        default=(), minimum=1, help="The iterations in a tile, by depth; 4 for those left out."
    )

    def transform(self, function: Operation) -> None:
        for root in function.regions[0].ops:
            if isinstance(root, affine.For):
                self._try_tiling(nests.perfect_nest(root))

    def _try_tiling(self, nest: Sequence[affine.For]) -> None:
        root = nest[0]
        if any(loop.results for loop in nest):
            remark(root, f"{_REFUSAL}: a loop carries values")
            return
        if not nests.is_rectangular(nest):
            remark(root, f"{_REFUSAL}: the bounds of one loop depend on another")
            return
        sizes = self._sizes(nest)
        if any(size * loop.step >= 2**63 for loop, size in zip(nest, sizes)):
            remark(root, f"{_REFUSAL}: the step would overflow")
            return
        reordered = _reordered_pairs(nest, sizes)
        if reordered and self.refuses(root, _REFUSAL, lambda each: each.holds_where(reordered)):
            return
        is_separable = self.separate and all(map(_is_separable, nest))
        if self.separate and not is_separable:
            remark(root, "full tiles not separated: a step is not 1, or a bound is not linear")
        inner = _tile(nest, sizes)
        if is_separable:
            _separate_full_tiles(inner)

    def _sizes(self, nest: Sequence[affine.For]) -> list[int]:
        depth = len(nest)
        if self.tile_size or self.tile_sizes:
            given = [self.tile_size] * depth if self.tile_size else self.tile_sizes
            return [*given, *[_DEFAULT_SIZE] * depth][:depth]
        if not self.cache_size:
            return [1] * depth
        from pyopt.dialects.affine.analysis.working_set import working_set_bytes

        total = working_set_bytes(nest[0])
        if total is None:
            sizes = [_DEFAULT_SIZE] * depth
        else:
            # The sizes multiply to the factor by which the data exceed the cache.
            excess = max(1, -(-total // (self.cache_size * 1024)))
            side = int(min(excess, 2**32) ** (1 / depth))
            sizes = [side] * (depth - 1) + [max(1, min(excess, 2**32) // side ** (depth - 1))]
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
    """Replaces `nest`, and returns the loops within a tile."""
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
    return inner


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


def _separate_full_tiles(inner: Sequence[affine.For]) -> None:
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


def _is_separable(loop: affine.For) -> bool:
    map, _ = joined([nests.lower_bound(loop), nests.upper_bound(loop)])
    flattener = Flattener(map.num_dims, map.num_symbols)
    is_linear = flattener.flatten_all(map.results) is not None and not flattener.locals
    return is_linear and loop.step == 1
