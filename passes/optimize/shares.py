"""--tile-for-threads: for the ops of plugins, of which only the tiling interface is known."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases, buffers_among
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.tiling import tiling_model
from pyopt.ir import READ, Operation
from pyopt.ir.effects import all_effects
from pyopt.passes.optimize.overlaps import UNOPTIMIZED
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.pipeline import option
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.emitter import tentatively
from pyopt.transforms.refusals import Refusal, explain
from pyopt.transforms.tiling.loops import TiledNest, tile_with_forall

_WITH_KERNELS = ("linalg", "tensor")  # the dialects that other passes divide


class TileForThreads(TargetedPass, name="tile-for-threads"):
    """Cut a plugin's op that can be tiled into a tile for each thread."""

    on_buffers: bool = option(default=True, help="Cut the ops on memrefs too.")

    def run(self, op: Operation) -> None:
        aliases = Aliases(distinct_arguments=False)
        for each in op.walk() if self.threads > 1 else ():
            if not each.is_erased and self._takes(each):
                explain(each, "not threaded", _share(each, self.most_threads, aliases))

    def _takes(self, op: Operation) -> bool:
        return (
            op.dialect_name not in _WITH_KERNELS
            and tiling_model(op) is not None
            and (self.on_buffers or not buffers_among(op.operands))
            and self.threads_for(op) > 1
            and not any(outer.attr(UNOPTIMIZED) for outer in op.ancestors)
        )


def _share(op: Operation, threads: int, aliases: Aliases) -> TiledNest | Refusal:
    """Cuts the first parallel loop that is long enough, or else the longest."""
    model, effects, buffers = tiling_model(op), all_effects(op), buffers_among(op.operands)
    assert model is not None
    if effects is None or any(effect.value not in op.operands for effect in effects):
        return Refusal("it may have effects other than on its operands")
    for written in [effect.value for effect in effects if effect.kind != READ]:
        if written in buffers and sum(aliases.may_alias(written, buffer) for buffer in buffers) > 1:
            return Refusal("its operands may overlap")
    if not isinstance(op, DestinationStyle) and not all(x.has_static_shape for x in op.types):
        return Refusal("it has neither destinations nor results of static sizes")
    with tentatively(op) as e:
        sizes = map(e.number, model.domain(e.b))
        counts = [min(size, threads) if isinstance(size, int) else threads for size in sizes]
    loops = [loop for loop, kind in enumerate(model.iterators) if kind == "parallel"]
    best = max(loops, key=counts.__getitem__, default=None)
    if best is None or counts[best] < 2:
        return Refusal("it has no parallel loop to share")
    return tile_with_forall(op, [*[0] * best, counts[best]], Rewriter(op), are_counts=True)
