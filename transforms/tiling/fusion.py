"""Computes a part of a tensor where that part is taken."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.interfaces.mixed import constant_int
from pyopt.interfaces.tiling import Tile, Tiled, tiling_model
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def fuse_producer(slice: tensor.ExtractSlice, rw: Rewriter) -> Tiled | Refusal:
    """Gives the users of `slice` a tile of the op that makes its source. Neither op is erased."""
    source = slice.source
    if source.producer is None or (model := tiling_model(source.producer)) is None:
        return Refusal("its source is not made by an op that can be tiled")
    if not slice.has_unit_strides:
        return Refusal("it has strides")
    rw.before(slice)
    model = type(model)(copy := rw.clone(source.producer))  # so that its sizes are asked for here
    wanted = Tile(slice.mixed_offsets, slice.mixed_sizes)
    tile = model.iterations_for_result(rw, copy.results[source.index], wanted)
    problem = "no box of iterations computes just that part"
    if tile is not None:
        problem = model.problem([0 if constant_int(n) == 0 else None for n in tile.offsets]) or ""
    if tile is None or problem:
        rw.erase(copy)
        return Refusal(problem)
    tiled = model.tile(rw, tile)
    rw.erase(copy)
    part, rank = tiled.values[source.index], len(wanted.sizes)
    if slice.type.rank < rank:
        whole = [0] * rank, wanted.sizes, [1] * rank
        part = rw.emit(tensor.ExtractSlice.of(part, *whole, slice.type))
    rw.replace_uses(slice.result, tensor.cast_to(rw, part, slice.type))
    return tiled
