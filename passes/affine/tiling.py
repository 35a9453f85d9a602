"""--affine-loop-tile."""

from __future__ import annotations

from pyopt.dialects import affine
from pyopt.hints import Sequence
from pyopt.ir import Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.transforms.affine import nests, tiling
from pyopt.transforms.refusals import Refusal, explain, remark


class LoopTile(LoopPass, name="affine-loop-tile"):
    """Tile perfect nests.

    Splits each perfect nest at the top of a function into loops over tiles and within one.
    """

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
                explain(root, "not tiled", self._tile(nests.perfect_nest(root)))

    def _tile(self, nest: Sequence[affine.For]) -> Refusal | None:
        is_separable = self.separate and all(map(tiling.is_separable, nest))
        loops = tiling.why_not_tiled(nest) or tiling.tile(nest, self._sizes(nest), self.aliases)
        if isinstance(loops, Refusal):
            return loops
        if is_separable:
            tiling.separate_full_tiles(loops[len(nest) :])
        elif self.separate:
            remark(loops[0], "full tiles not separated: a step is not 1, or a bound is not linear")
        return None

    def _sizes(self, nest: Sequence[affine.For]) -> list[int]:
        depth = len(nest)
        if self.tile_size or self.tile_sizes:
            given = [self.tile_size] * depth if self.tile_size else self.tile_sizes
            return [*given, *[tiling.DEFAULT_SIZE] * depth][:depth]
        if not self.cache_size:
            return [1] * depth
        return tiling.sizes_for_cache(nest, self.cache_size * 1024)
