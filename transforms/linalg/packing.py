"""Makes structured ops work on tiles that are stored contiguously."""

from __future__ import annotations

from pyopt.dialects import affine, arith, linalg, tensor
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, constant_int, split_mixed
from pyopt.ir import DYNAMIC, AffineMap, FloatType, IndexType, IntegerType, Value
from pyopt.ir.affine import AffineDim
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.refusals import Refusal


def interchange(op: linalg.Generic, order: Sequence[int]) -> None:
    """Makes the loop `order[i]` of `op` its loop number i."""
    places = linalg.inverted(order)
    op.indexing_maps = [map.compose(AffineMap.permutation(places)) for map in op.maps]
    op.iterator_types = [op.iterators[loop] for loop in order]
    for index in op.index_ops:
        index.dim = places[index.dim]


def _packed(
    b: Builder,
    source: Value,
    dims: Sequence[int],
    tiles: Sequence[Mixed],
    order: Sequence[int] = (),
) -> linalg.Pack:
    """Inserts a pack into a new tensor, as yet without padding."""
    sizes: list[Mixed] = [
        b.emit(tensor.Dim(source, arith.index(b, dim))) if size == DYNAMIC else size
        for dim, size in enumerate(source.type.shape)
    ]
    for dim, tile in zip(dims, tiles):
        sizes[dim] = affine.folded_apply(b, AffineDim(0).ceildiv(AffineDim(1)), [sizes[dim], tile])
    outer = [sizes[dim] for dim in order] or sizes
    dest = b.emit(tensor.Empty.of([*outer, *tiles], source.type.element_type))
    numbers, values = split_mixed(tiles)
    pack = linalg.Pack(
        source, dest, inner_tiles=values, inner_dims_pos=dims, static_inner_tiles=numbers
    )
    if order:
        pack.outer_dims_perm = order
    return b.insert(pack)


def pack(op: linalg.Structured, rw: Rewriter, sizes: Sequence[Mixed]) -> linalg.Generic | Refusal:
    """Replaces `op` by a generic op on packed operands, whose incomplete tiles end in zeros.

    Each loop with a size other than 0 gets a new inner loop over one tile.
    """
    loops = [loop for loop, size in enumerate(sizes) if constant_int(size) != 0]
    if not op.is_on_tensors or op.index_ops:
        return Refusal("it is not on tensors, or reads its loops' indices")
    for value, map in zip(op.operands, op.maps):
        for loop in filter(map.uses_dim, loops):
            if [expr for expr in map.results if expr.uses_dim(loop)] != [AffineDim(loop)]:
                return Refusal(f"loop {loop} is not the index of one dimension of each operand")
            if not isinstance(value.type.element_type, IntegerType | IndexType | FloatType):
                return Refusal(f"'{value.type}' has no zero to be padded with")
    rw.before(op)
    operands, maps = op.operands, []
    for index, map in enumerate(op.maps):
        own = [loop for loop in loops if map.uses_dim(loop)]
        inner = [AffineDim(op.num_loops + loops.index(loop)) for loop in own]
        maps.append(AffineMap(op.num_loops + len(loops), 0, [*map.results, *inner]))
        if own:
            dims = [map.results.index(AffineDim(loop)) for loop in own]
            packed = _packed(rw, operands[index], dims, [sizes[loop] for loop in own])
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
    return b.emit(
        linalg.UnPack(
            value,
            pack.source,
            inner_tiles=pack.inner_tiles,
            inner_dims_pos=pack.inner_dims_pos,
            static_inner_tiles=pack.static_inner_tiles,
        )
    )


def transpose_packed_input(
    op: linalg.Generic, rw: Rewriter, index: int, outer: Sequence[int], inner: Sequence[int]
) -> None:
    """Permutes the tiles of an input that is a pack, and the dimensions within each tile."""
    old = op.inputs[index].producer
    assert isinstance(old, linalg.Pack)
    rw.before(old)
    dims, tiles = [old.inner_dims_pos[i] for i in inner], [old.tiles[i] for i in inner]
    new = _packed(rw, old.source, dims, tiles, [old.outer_order[i] for i in outer])
    new.padding_value = old.padding_value
    maps = list(op.maps)
    maps[index] = maps[index].submap([*outer, *[len(outer) + i for i in inner]])
    op.indexing_maps = maps
    op.set_operand(index, new.result)
    rw.modified(op)
    if not old.result.is_used:
        rw.erase(old)
