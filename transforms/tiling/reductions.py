"""Tiles the reduction loops of an op into partial results, which are combined afterwards."""

from __future__ import annotations

from math import inf, isinf

from pyopt.dialects import affine, arith, linalg, tensor
from pyopt.dialects.arith.reductions import ReductionKind, kind_of, kind_of_class
from pyopt.hints import Any, Sequence, TypeAlias
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.slices import static_numbers
from pyopt.interfaces.tiling import Tile, Tileable, Tiled
from pyopt.ir import ArrayAttr, Block, FloatType, Operation, TensorType, Value
from pyopt.ir.affine import symbol_exprs
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.loops import TiledNest, Tiler, tileable_by

Combiner: TypeAlias = "Operation | type[Operation]"


class PartialReduction:
    """The `fills` that start the partial results, their `nest`, and the `merges` that end them."""

    def __init__(self, fills: list[Operation], nest: TiledNest, merges: list[Operation]) -> None:
        self.fills = fills
        self.nest = nest
        self.merges = merges


def tile_reduction(
    op: Operation,
    amounts: Sequence[int],
    rw: Rewriter,
    loops: Sequence[int] = (),
    is_parallel: bool = False,
    are_counts: bool = False,
    mapping: ArrayAttr | None = None,
) -> PartialReduction | Refusal:
    """Keeps apart the tiles of `loops`, by default of all reduction loops.

    In an scf.for there is a partial result for each position in a tile. If it `is_parallel`, in
    an scf.forall, there is one for each tile.
    """
    if isinstance(model := tileable_by(op, amounts, are_counts=are_counts), Refusal):
        return model
    split = [loop for loop, amount in enumerate(amounts) if amount]
    kept = [loop for loop in dict.fromkeys(loops or split) if loop in split]
    if any(model.iterators[loop] == linalg.PARALLEL for loop in split):
        return Refusal("only reduction loops can be tiled in this way")
    if not split or (is_parallel and len(kept) < len(split)):
        return Refusal("the loops with a size must be those to reduce in parts")
    if not isinstance(op, DestinationStyle) or not op.is_on_tensors:
        return Refusal("it is not on tensors")
    combiners = [step for step in map(model.combiner, op.results) if step and _kind(step)]
    if len(combiners) < len(op.results):
        return Refusal("a result is not combined by one associative op")
    tiler = _PartialTiler(model, amounts, rw, are_counts, kept, combiners, is_parallel)
    nest = tiler.in_forall(mapping) if is_parallel else tiler.in_for_loops()
    return PartialReduction(tiler.fills, nest, tiler.merges)


def fill_with_neutral(b: Builder, empty: Value, combiner: Combiner) -> Operation:
    """Inserts a linalg.fill with what `combiner` may take in without effect."""
    kind, type = _kind(combiner), empty.type.element_type
    assert kind is not None
    number: Any = kind.neutral(type, keeps_zero_sign=False)
    promises = getattr(combiner, "fastmath", ()) if isinstance(combiner, Operation) else ()
    if isinstance(type, FloatType) and kind.is_idempotent:  # the number must keep them too
        is_max = kind.name.startswith("max")
        number = (-inf if is_max else inf) if "nnan" in promises else number
        number = type.format.largest(is_max) if "ninf" in promises and isinf(number) else number
    return b.insert(linalg.Fill([arith.constant(b, number, type)], [empty]))


def combine_in(b: Builder, body: Block, combiner: Combiner) -> None:
    """Fills the body of a reduction of one input with a copy of `combiner`."""
    with b.at_end(body):
        kind = _kind(combiner)
        assert kind is not None
        attrs = combiner.attrs if isinstance(combiner, Operation) else {}
        new = b.insert(kind.combine.create(body.arguments, body.argument_types[:1], attrs))
        b.insert(linalg.Yield(new.results))


def _kind(combiner: Combiner) -> ReductionKind | None:
    return kind_of(combiner) if isinstance(combiner, Operation) else kind_of_class(combiner)


class _PartialTiler(Tiler):
    def __init__(
        self,
        model: Tileable[Any],
        amounts: Sequence[int],
        rw: Rewriter,
        are_counts: bool,
        kept: list[int],
        combiners: list[Combiner],
        is_parallel: bool,
    ) -> None:
        super().__init__(model, amounts, rw, are_counts=are_counts)
        self._kept = kept
        self._combiners = combiners
        self._is_parallel = is_parallel
        self.fills: list[Operation] = []
        self.merges: list[Operation] = []

    def destinations(self) -> list[Value]:
        rw, sizes, (s0, s1) = self.rw, list(self.domain), symbol_exprs(2)
        for loop, total in enumerate(self.domain):
            if loop in self._kept and (self.are_counts or not self._is_parallel):
                sizes[loop] = self.amounts[loop]
                continue
            sizes[loop] = total = affine.folded_apply(rw, s0, [total])
            if loop in self._kept:
                sizes[loop] = affine.folded_apply(rw, s0.ceildiv(s1), [total, self.amounts[loop]])
        for result, combiner in zip(self.op.results, self._combiners):
            shape = [sizes[loop] for loop in [*self.model.result_loops(result), *self._kept]]
            empty = rw.emit(tensor.Empty.of(shape, result.type.element_type))
            self.fills.append(fill_with_neutral(rw, empty, combiner))
        return [fill.result for fill in self.fills]

    def _places(self, tile: Tile, indices: Sequence[Value]) -> list[Tile]:
        """Where in each partial result this tile goes."""
        ranges, (s0, s1) = list(zip(tile.offsets, tile.sizes)), symbol_exprs(2)
        for loop in self._kept:
            number: Mixed = dict(zip(self.amounts, indices))[loop]
            if self._is_parallel and not self.are_counts:
                number = affine.folded_apply(self.rw, s0 // s1, [number, self.amounts[loop]])
            ranges[loop] = (number, 1) if self._is_parallel else (0, tile.sizes[loop])
        orders = [[*self.model.result_loops(result), *self._kept] for result in self.op.results]
        return [Tile.of([ranges[loop] for loop in order]) for order in orders]

    def run_tile(
        self, tile: Tile, indices: Sequence[Value], carried: Sequence[Value]
    ) -> tuple[Tiled, list[Tile]]:
        rw, slices = self.rw, []
        for whole, place in zip(carried, self._places(tile, indices)):
            sizes = place.sizes[: -len(self._kept) if self._is_parallel else None]
            type = TensorType(static_numbers(sizes), whole.type.element_type)
            slices.append(rw.insert(tensor.ExtractSlice.of(whole, *place.lists, type)))
        inits = [slice.result for slice in slices]
        tiled = self.model.partial_tile(rw, tile, inits, [] if self._is_parallel else self._kept)
        for slice in slices:
            rw.move_before(slice, tiled.ops[0])
        return tiled, [self._places(tile, indices)[index] for index in range(len(carried))]

    def finish(self, results: Sequence[Value]) -> None:
        for partial, init, combiner in zip(results, super().destinations(), self._combiners):
            dims = range(init.type.rank, partial.type.rank)
            merge = self.rw.insert(linalg.Reduce([partial], [init], dims))
            combine_in(self.rw, merge.body, combiner)
            self.merges.append(merge)
        super().finish([merge.result for merge in self.merges])
