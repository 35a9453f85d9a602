"""Makes structured ops work on tiles that are stored contiguously."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, tensor
from pyopt.hints import Callable, Sequence, TypeVar
from pyopt.interfaces.mixed import Mixed, constant_int, split_mixed
from pyopt.ir import DYNAMIC, AffineMap, FloatType, IndexType, IntegerType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.linalg.padding.zeros import zeros_problem
from pyopt.transforms.refusals import Refusal

RelayoutT = TypeVar("RelayoutT", bound=linalg.Relayout)
_TILE_COUNT = AffineDim(0).ceildiv(AffineDim(1))


class Layout:
    """Which dimensions are cut into tiles of which sizes, and the order of the tiles, if given."""

    def __init__(
        self, dims: Sequence[int], tiles: Sequence[Mixed], order: Sequence[int] = ()
    ) -> None:
        self.dims, self.tiles, self.order = dims, tiles, order

    @staticmethod
    def of(op: linalg.Relayout) -> Layout:
        return Layout(op.inner_dims_pos, op.tiles, op.outer_dims_perm)

    def permuted(self, outer: Sequence[int], inner: Sequence[int]) -> Layout:
        """The layout of the packed tensor after a transposition of its two parts."""
        order = [self.order[i] for i in outer] if self.order else outer
        return Layout([self.dims[i] for i in inner], [self.tiles[i] for i in inner], order)

    def renamed(self, places: Sequence[int]) -> Layout:
        """The same packed tensor, for a plain one that has dimension i at `places[i]`."""
        order = [places[dim] for dim in self.order] or places
        return Layout([places[dim] for dim in self.dims], self.tiles, order)

    def empty(self, b: Builder, source: Value) -> Value:
        """A tensor to pack `source` into."""
        sizes: list[Mixed] = [
            b.emit(tensor.Dim(source, arith.index(b, dim))) if size == DYNAMIC else size
            for dim, size in enumerate(source.type.shape)
        ]
        for dim, tile in zip(self.dims, self.tiles):
            sizes[dim] = affine.folded_apply(b, _TILE_COUNT, [sizes[dim], tile])
        outer = [sizes[dim] for dim in self.order] or sizes
        return b.emit(tensor.Empty.of([*outer, *self.tiles], source.type.element_type))

    def _create(self, kind: Callable[..., RelayoutT], source: Value, dest: Value) -> RelayoutT:
        numbers, values = split_mixed(self.tiles)
        op = kind(
            source, dest, inner_tiles=values, inner_dims_pos=self.dims, static_inner_tiles=numbers
        )
        if self.order:
            op.outer_dims_perm = self.order
        return op

    def pack(self, source: Value, dest: Value, border: Value | None = None) -> linalg.Pack:
        op = self._create(linalg.Pack, source, dest)
        op.padding_value = border
        return op

    def unpack(self, source: Value, dest: Value) -> linalg.UnPack:
        return self._create(linalg.UnPack, source, dest)


def packing_problem(op: linalg.Structured, sizes: dict[int, Mixed]) -> str | None:
    """Why some loops of `op` cannot be cut into tiles of these sizes, if they cannot."""
    if not op.is_on_tensors or op.index_ops:
        return "it is not on tensors, or reads its loops' indices"
    for value, map in zip(op.operands, op.maps):
        for loop in filter(map.uses_dim, sizes):
            if [expr for expr in map.results if expr.uses_dim(loop)] != [AffineDim(loop)]:
                return f"loop {loop} is not the index of one dimension of each operand"
            if not isinstance(value.type.element_type, IntegerType | IndexType | FloatType):
                return f"'{value.type}' has no zero to be padded with"
    numbers, extents = {i: constant_int(n) for i, n in sizes.items()}, op.static_loop_sizes
    if any(number is not None and number < 0 for number in numbers.values()):
        return "a size is negative"
    uneven = [
        i for i, n in numbers.items() if n != 1 and (not n or extents[i] < 0 or extents[i] % n)
    ]
    return zeros_problem(op, uneven)


def pack(op: linalg.Structured, rw: Rewriter, sizes: Sequence[Mixed]) -> linalg.Generic | Refusal:
    """Replaces `op` by a generic op on packed operands, whose incomplete tiles end in zeros.

    Each loop with a size other than 0 gets a new inner loop over one tile.
    """
    loops = [loop for loop, size in enumerate(sizes) if constant_int(size) != 0]
    if problem := packing_problem(op, {loop: sizes[loop] for loop in loops}):
        return Refusal(problem)
    rw.before(op)
    operands, maps = op.operands, []
    for index, map in enumerate(op.maps):
        own = [loop for loop in loops if map.uses_dim(loop)]
        inner = [AffineDim(op.num_loops + loops.index(loop)) for loop in own]
        maps.append(AffineMap(op.num_loops + len(loops), 0, [*map.results, *inner]))
        if own:
            dims = [map.results.index(AffineDim(loop)) for loop in own]
            layout, source = Layout(dims, [sizes[loop] for loop in own]), operands[index]
            packed = rw.insert(layout.pack(source, layout.empty(rw, source)))
            if not packed.has_only_full_tiles or not packed.source.type.has_static_shape:
                with rw.before(packed):
                    packed.padding_value = arith.constant(rw, 0, packed.type.element_type)
            operands[index] = packed.result
    iterators = [*op.iterators, *[op.iterators[loop] for loop in loops]]
    inputs, inits = operands[: op.num_inputs], operands[op.num_inputs :]
    generic = rw.insert(linalg.Generic(inputs, inits, maps, iterators, region=op.regions[0]))
    results = zip(generic.results, inits, op.init_values)
    rw.replace(op, [r if new is old else _unpacked(rw, r, new) for r, new, old in results])
    return generic


def _unpacked(b: Builder, value: Value, init: Value) -> Value:
    pack = init.producer
    assert isinstance(pack, linalg.Pack)
    return b.emit(Layout.of(pack).unpack(value, pack.source))


def transpose_packed(
    op: linalg.Generic, rw: Rewriter, index: int, outer: Sequence[int], inner: Sequence[int]
) -> tuple[linalg.Pack, list[linalg.UnPack]]:
    """Permutes the tiles of an operand that is a pack, and the dimensions within each tile.

    For an init, only unpacks may use the result. Returns the new pack and the new unpacks.
    """
    old = op.operands[index].producer
    assert isinstance(old, linalg.Pack)
    rw.before(old)
    layout = Layout.of(old).permuted(outer, inner)
    new = rw.insert(layout.pack(old.source, layout.empty(rw, old.source), old.padding_value))
    maps = list(op.maps)
    maps[index] = maps[index].submap([*outer, *[len(outer) + i for i in inner]])
    op.indexing_maps = maps
    op.set_operand(index, new.result)
    rw.modified(op)
    unpacks = []
    if index >= op.num_inputs:
        result = op.results[index - op.num_inputs]
        result.type = new.type
        for user in result.users:
            assert isinstance(user, linalg.UnPack)
            rw.before(user)
            unpacks.append(Layout.of(user).permuted(outer, inner).unpack(result, user.dest))
            rw.replace(user, unpacks[-1])
    if not old.result.is_used:
        rw.erase(old)
    return new, unpacks
