"""Replaces an op by loops in which it runs one tile at a time.

A size or count is given for each of the op's loops. A loop with 0, or with none, stays whole.
"""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, scf, tensor, vector
from pyopt.hints import Any, Sequence, TypeVar
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.interfaces.shapes import reified_shape
from pyopt.interfaces.tiling import Tile, Tileable, Tiled, tiling_model
from pyopt.ir import DYNAMIC, ArrayAttr, Operation, Value
from pyopt.ir.affine import AffineDim, symbol_exprs
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.splits import Shares, Split

LoopT = TypeVar("LoopT", bound="scf.For | scf.Forall")


class TiledNest:
    """New `loops`, outermost first, and what the innermost runs."""

    def __init__(self, loops: Sequence[Loop], tiled: Tiled) -> None:
        self.loops = loops
        self.tiled = tiled


def tile_with_for(
    op: Operation,
    sizes: Sequence[Mixed],
    rw: Rewriter,
    order: Sequence[int] = (),
    scalable: Sequence[bool] = (),
) -> TiledNest | Refusal:
    """Makes an scf.for for each loop that is split. Those named in `order` are the outermost.

    A number that is `scalable` is multiplied by vscale.
    """
    if isinstance(model := tileable_by(op, sizes, order), Refusal):
        return model
    tiler = Tiler(model, sizes, rw, order)
    for loop, size in sorted(tiler.amounts.items()):
        if isinstance(size, int) and any(scalable[loop : loop + 1]):
            factor = arith.index(rw, size)
            tiler.amounts[loop] = rw.emit(arith.MulI(factor, rw.emit(vector.VectorScale())))
    return tiler.in_for_loops()


def tile_with_forall(
    op: Operation,
    amounts: Sequence[Mixed],
    rw: Rewriter,
    are_counts: bool = False,
    mapping: ArrayAttr | None = None,
    order: Sequence[int] = (),
) -> TiledNest | Refusal:
    """Makes one scf.forall. With `are_counts`, the `amounts` are numbers of tiles, not sizes."""
    if isinstance(model := tileable_by(op, amounts, order, are_counts), Refusal):
        return model
    for kind, amount in zip(model.iterators, amounts):
        if kind != "parallel" and constant_int(amount) not in (0, 1 if are_counts else 0):
            return Refusal("the tiles of a reduction cannot run at the same time")
    return Tiler(model, amounts, rw, order, are_counts).in_forall(mapping)


def tile_dynamic_loops(op: linalg.Structured, rw: Rewriter) -> TiledNest | Refusal:
    """Makes an scf.for over each single iteration of the loops whose size is not known."""
    sizes = [int(size == DYNAMIC) for size in op.static_loop_sizes]
    if isinstance(model := tileable_by(op, sizes), Refusal):
        return model
    tiler = Tiler(model, sizes, rw)
    again = model.domain(rw)  # as MLIR asks twice
    tiler.amounts = {loop: 1 for loop in tiler.amounts if isinstance(again[loop], Value)}
    return tiler.in_for_loops()


def count_from_zero(forall: scf.Forall, rw: Rewriter) -> None:
    """Makes a loop over where tiles start one over their numbers."""
    bounds, (s0, s1, s2) = forall.bounds, symbol_exprs(3)
    if all(constant_int(lower) == 0 and constant_int(step) == 1 for lower, _, step in bounds):
        return
    with rw.before(forall):
        counts = [affine.folded_apply(rw, (s1 - s0).ceildiv(s2), each) for each in bounds]
        forall.set_bounds([(0, count, 1) for count in counts])
        rw.at_start(forall.body)
        for index, (lower, _, step) in zip(forall.induction_variables, bounds):
            uses = index.uses
            start = affine.folded_apply(rw, s0 + AffineDim(0) * s1, [index, lower, step])
            value = arith.value_of(rw, start)
            for use in uses:
                use.set(value)


def tileable_by(
    op: Operation, amounts: Sequence[Mixed], order: Sequence[int] = (), are_counts: bool = False
) -> Tileable[Any] | Refusal:
    """The model of `op`, if it can be tiled in this way."""
    if (model := tiling_model(op)) is None:
        return Refusal("it has no model of the tiling interface")
    count = len(model.iterators)
    if any(constant_int(amount) != 0 for amount in amounts[count:]):
        return Refusal(f"it has fewer than {len(amounts)} loops")
    if any((constant_int(amount) or 0) < 0 for amount in amounts):
        return Refusal("a size is negative")
    if sorted(order) != list(range(len(order))):
        return Refusal("the order of the loops is not a permutation")
    steps = [None if are_counts and constant_int(amount) != 0 else amount for amount in amounts]
    problem = model.problem([*steps, *[0] * count][:count])
    return Refusal(problem) if problem else model


def destinations_of(b: Builder, op: Operation) -> list[Value]:
    """The tensors that the tiles of the results go into."""
    if isinstance(op, DestinationStyle):
        return [op.tied_init(result).value for result in op.results]
    empties: list[Value] = []
    with b.before(op):
        for result in op.results:
            sizes = result.type.shape if result.type.has_static_shape else reified_shape(b, result)
            assert sizes is not None, f"'{op.name}' needs a destination, or reify_shapes"
            empty = b.emit(tensor.Empty.of(sizes, result.type.element_type))
            empties.append(tensor.cast_to(b, empty, result.type))
    return empties


def with_inits(b: Builder, model: Tileable[Any], inits: Sequence[Value]) -> Tileable[Any]:
    """The model of a new copy of the op, which writes to `inits` if it writes to any."""
    copy = b.clone(model.op)
    for result, init in zip(copy.results, inits) if isinstance(copy, DestinationStyle) else ():
        copy.tied_init(result).set(init)
    return type(model)(copy)


def with_more_inits(loop: LoopT, inits: Sequence[Value], rw: Rewriter) -> LoopT:
    """Replaces `loop` by one that carries more values, which the caller must yield or write."""
    new: Any
    if isinstance(loop, scf.Forall):
        new = scf.Forall.over(loop.bounds, [*loop.outputs, *inits], loop.discardable_attrs)
        new.mapping = loop.mapping
    else:
        new = scf.For(*loop.bounds[0], [*loop.init_args, *inits], loop.unsigned_cmp)
    with rw.before(loop):
        for terminator in rw.insert(new).body.ops:
            rw.erase(terminator)
    rw.inline_block(loop.body, new.body, new.body.arguments)
    rw.replace(loop, new.results[: len(loop.results)])
    same: LoopT = new
    return same


class Tiler:
    """Builds the loops around the tiles of one op, after that op, and then replaces it."""

    def __init__(
        self,
        model: Tileable[Any],
        amounts: Sequence[Mixed],
        rw: Rewriter,
        order: Sequence[int] = (),
        are_counts: bool = False,
    ) -> None:
        self.model = model
        self.op: Operation = model.op
        self.rw = rw
        loops = [loop for loop in [*order, *range(len(amounts))] if loop < len(amounts)]
        self.amounts = {loop: amounts[loop] for loop in loops if constant_int(amounts[loop]) != 0}
        """For each loop that is split, outermost first."""
        self.are_counts = are_counts
        rw.after(self.op)
        self.domain = model.domain(rw)

    def in_for_loops(self) -> TiledNest:
        if not self.amounts:
            return TiledNest([], Tiled([self.op]))
        rw, splits, inits = self.rw, self._splits(), self.destinations()
        parts = zip(*[split.bounds for split in splits.values()])
        lower, upper, steps = [[arith.value_of(rw, bound) for bound in part] for part in parts]
        nests: list[TiledNest] = []

        def body(indices: list[Value], carried: list[Value]) -> list[Value]:
            tiled, places = self.run_tile(self._tile_at(splits, indices), indices, carried)
            around = [loop for index in indices if isinstance(loop := index.block.parent_op, Loop)]
            nests.append(TiledNest(around, tiled))
            updates = zip(tiled.values, carried, places)
            return [rw.emit(tensor.InsertSlice.of(v, whole, *at.lists)) for v, whole, at in updates]

        self.finish(scf.loop_nest(rw, zip(lower, upper, steps), body, inits))
        return nests[0]

    def in_forall(self, mapping: ArrayAttr | None) -> TiledNest:
        if not self.amounts:
            return TiledNest([], Tiled([self.op]))
        rw, splits = self.rw, self._splits()
        forall = scf.Forall.over([split.bounds for split in splits.values()], self.destinations())
        rw.insert(forall).mapping = mapping
        indices, carried = forall.induction_variables, forall.carried_arguments
        with rw.at_start(forall.body):
            tiled, places = self.run_tile(self._tile_at(splits, indices), indices, carried)
            rw.at_end(forall.updates)
            for value, whole, place in zip(tiled.values, carried, places):
                rw.insert(tensor.ParallelInsertSlice.of(value, whole, *place.lists))
        self.finish(forall.results)
        return TiledNest([forall], tiled)

    def _splits(self) -> dict[int, Split]:
        return {
            loop: Shares(self.rw, total, amount)
            if self.are_counts
            else Split(total, amount, self.model.origin)
            for loop, amount in self.amounts.items()
            for total in [self.domain[loop]]
        }

    def _tile_at(self, splits: dict[int, Split], indices: Sequence[Value]) -> Tile:
        ranges = {loop: splits[loop].tile(self.rw, index) for loop, index in zip(splits, indices)}
        origin = self.model.origin
        return Tile.of([ranges.get(loop, (origin, size)) for loop, size in enumerate(self.domain)])

    def destinations(self) -> list[Value]:
        return destinations_of(self.rw, self.op)

    def run_tile(
        self, tile: Tile, indices: Sequence[Value], carried: Sequence[Value]
    ) -> tuple[Tiled, list[Tile]]:
        """Inserts the work for one tile. Also returns where in `carried` each value belongs."""
        copy = with_inits(self.rw, self.model, carried)
        tiled = copy.tile(self.rw, tile)
        self.rw.erase(copy.op)
        return tiled, [self.model.result_tile(self.rw, result, tile) for result in self.op.results]

    def finish(self, results: Sequence[Value]) -> None:
        self.rw.replace(self.op, results)
