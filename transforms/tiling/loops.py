"""Replaces an op by loops in which it runs one tile at a time.

A size or count is given for each of the op's loops. A loop with 0, or with none, stays whole.
"""

from __future__ import annotations

from pyopt.dialects import arith, scf, tensor
from pyopt.hints import Any, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.shapes import reified_shape
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tiling_model
from pyopt.ir import Operation, Value
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.splits import Shares, Split


class TiledNest:
    """New `loops`, outermost first, and what the innermost runs."""

    def __init__(self, loops: Sequence[Loop], tiled: Tiled) -> None:
        self.loops = loops
        self.tiled = tiled


def tile_with_for(
    op: Operation, sizes: Sequence[Mixed], rw: Rewriter, order: Sequence[int] = ()
) -> TiledNest | Refusal:
    """Makes an scf.for for each loop that is split. Those named in `order` are the outermost."""
    if isinstance(tiler := _prepare(op, sizes, rw, is_parallel=False), TiledNest | Refusal):
        return tiler
    loops = [loop for loop in dict.fromkeys([*order, *tiler.amounts]) if loop in tiler.amounts]
    splits = {loop: Split(tiler.domain[loop], sizes[loop]) for loop in loops}
    inits = tiler.destinations()
    parts = zip(*[split.bounds for split in splits.values()])
    lower, upper, steps = [[arith.value_of(rw, bound) for bound in part] for part in parts]
    nests: list[TiledNest] = []

    def body(indices: list[Value], carried: list[Value]) -> list[Value]:
        tiled, places = tiler.run_tile(splits, indices, carried)
        around = [loop for index in indices if isinstance(loop := index.block.parent_op, Loop)]
        nests.append(TiledNest(around, tiled))
        updates = zip(tiled.values, carried, places)
        return [rw.emit(tensor.InsertSlice.of(v, whole, *_lists(at))) for v, whole, at in updates]

    rw.replace(op, scf.loop_nest(rw, zip(lower, upper, steps), body, inits))
    return nests[0]


def tile_with_forall(
    op: Operation, amounts: Sequence[Mixed], rw: Rewriter, are_counts: bool = False
) -> TiledNest | Refusal:
    """Makes one scf.forall. With `are_counts`, the `amounts` are numbers of tiles, not sizes."""
    tiler = _prepare(op, amounts, rw, is_parallel=True, are_counts=are_counts)
    if isinstance(tiler, TiledNest | Refusal):
        return tiler
    splits = {
        loop: Shares(rw, tiler.domain[loop], n) if are_counts else Split(tiler.domain[loop], n)
        for loop, n in tiler.amounts.items()
    }
    bounds = [split.bounds for split in splits.values()]
    forall = rw.insert(scf.Forall.over(bounds, tiler.destinations()))
    with rw.at_start(forall.body):
        tiled, places = tiler.run_tile(splits, forall.induction_variables, forall.carried_arguments)
        rw.at_end(forall.updates)
        for value, whole, place in zip(tiled.values, forall.carried_arguments, places):
            rw.insert(tensor.ParallelInsertSlice.of(value, whole, *_lists(place)))
    rw.replace(op, forall)
    return TiledNest([forall], tiled)


def _prepare(
    op: Operation,
    amounts: Sequence[Mixed],
    rw: Rewriter,
    is_parallel: bool,
    are_counts: bool = False,
) -> _Tiler | TiledNest | Refusal:
    """A tiler; or the outcome already, if no loop can be split or none is to be."""
    if (model := tiling_model(op)) is None:
        return Refusal("it has no model of the tiling interface")
    kinds = model.iterators
    if len(amounts) > len(kinds):
        return Refusal(f"it has fewer than {len(amounts)} loops")
    split = {loop: n for loop, n in enumerate(amounts) if constant_int(n) != 0}
    if any((constant_int(n) or 0) < 0 for n in amounts):
        return Refusal("a size is negative")
    if is_parallel and any(kinds[loop] != "parallel" for loop in split):
        return Refusal("the tiles of a reduction cannot run at the same time")
    steps = [None if are_counts and n in split else split.get(n, 0) for n in range(len(kinds))]
    if problem := model.problem(steps):
        return Refusal(problem)
    return _Tiler(model, split, rw) if split else TiledNest([], Tiled([op]))


class _Tiler:
    def __init__(self, model: Tileable[Any], amounts: dict[int, Mixed], rw: Rewriter) -> None:
        self.model = model
        self.op: Operation = model.op
        self.amounts = amounts
        self.rw = rw
        rw.after(self.op)
        self.domain = model.domain(rw)

    def destinations(self) -> list[Value]:
        """The tensors that the tiles of the results go into."""
        if isinstance(self.op, DestinationStyle):
            return [self.op.tied_init(result).value for result in self.op.results]
        empties: list[Value] = []
        for result in self.op.results:
            sizes = reified_shape(self.rw, result) or result.type.shape
            empty = self.rw.emit(tensor.Empty.of(sizes, result.type.element_type))
            empties.append(tensor.cast_to(self.rw, empty, result.type))
        return empties

    def run_tile(
        self, splits: dict[int, Split], indices: Sequence[Value], destinations: Sequence[Value]
    ) -> tuple[Tiled, list[Tile]]:
        """Inserts the work for one tile. Also returns where in its result each value belongs."""
        rw = self.rw
        ranges = {loop: splits[loop].tile(rw, index) for loop, index in zip(splits, indices)}
        loops = [ranges.get(loop, (0, size)) for loop, size in enumerate(self.domain)]
        tile = Tile([offset for offset, _ in loops], [size for _, size in loops])
        copy = rw.clone(self.op)
        if isinstance(copy, DestinationStyle):
            for result, destination in zip(copy.results, destinations):
                copy.tied_init(result).set(destination)
        tiled = type(self.model)(copy).tile(rw, tile)
        rw.erase(copy)
        return tiled, [self.model.result_tile(rw, result, tile) for result in self.op.results]


def _lists(tile: Tile) -> tuple[Sequence[Mixed], Sequence[Mixed], Sequence[Mixed]]:
    return tile.offsets, tile.sizes, [1] * len(tile.sizes)
