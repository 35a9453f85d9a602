"""--choose-layouts: each layer writes its channels last, and the ops after it follow.

An op that gets another layout is followed by a transpose back. The next op reads through that
and passes it on in turn, so a copy is left only where the order matters, as at a return.
--block-channels may later cut that last dimension into blocks.
"""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.hints import Sequence
from pyopt.ir import AffineMap, Operation, TensorType, Use, Value
from pyopt.ir.affine import AffineDim
from pyopt.passes.optimize.contractions.recognition import CONTRACTION, kind_of
from pyopt.passes.optimize.graph.lookups import look_through_transposes
from pyopt.passes.optimize.graph.products import Layer, product_of
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.rearrangements import (
    erase_unused,
    read_through,
    rearranged,
    reorder_loops,
    transposed,
)


class ChooseLayouts(Pass, name="choose-layouts"):
    """Put the channels of layers last, and move transposes out of the way."""

    def run(self, op: Operation) -> None:
        known = Known()
        for found in op.walk():
            if found.is_erased or not found.results or found.results[0] in known:
                continue
            if isinstance(found, linalg.Generic):
                _lay_out(found, known)
            elif isinstance(found, _Movement) and (order := _source_order(found)):
                _move_beneath(found, order)
        self.run_pipeline("canonicalize", op)
        for expand in op.find(tensor.ExpandShape):
            _expand_later(expand)
        self.run_pipeline("cse", op)


def _lay_out(old: linalg.Generic, known: Known) -> None:
    along, op = look_through_transposes(old), read_through(old)
    assert isinstance(op, linalg.Generic)
    if len(op.results) > 1 or not op.maps[-1].is_projected_permutation() or rearranged(op.result):
        return
    layer, loops = Layer.of(op, known), op.maps[-1].dim_positions
    if layer and layer.column is not None and layer.is_large:
        _put_depth_last(layer)
        if loops[-1] != layer.column:
            loops.sort(key=lambda loop: (loop == layer.column, layer.weight_map.uses_dim(loop)))
        _write_in_order(op, loops, layer.data_map)
    elif along in loops and op.is_parallel:
        _write_in_order(op, sorted(loops, key=lambda loop: loop == along), op.maps[-1])
    elif kind_of(op) == CONTRACTION:
        _write_as_wanted(op)
    elif op is not old and (leader := _leader(op, known)):
        order = _in_order_of(leader, loops)
        for use in op.input_uses:
            if use.value in known and order:
                _put_last(op, use, order[-1])
        _write_in_order(op, order, leader)


def _write_as_wanted(op: linalg.Generic) -> None:
    """A product does the transpose after it, if that leaves its rows whole."""
    user = op.users[0] if op.result.has_one_use else None
    wanted = rearranged(user.results[0]) if user and user.results else None
    if wanted and wanted[0] is op.result and wanted[1].is_permutation and op.type.rank:
        order, loops = linalg.inverted(wanted[1].dim_positions), op.maps[-1].dim_positions
        if order[-1] == len(order) - 1:
            _write_in_order(op, [loops[dim] for dim in order], AffineMap.identity(op.num_loops))


def _leader(op: linalg.Generic, known: Known) -> AffineMap | None:
    """The map of the inputs that are as large as the output, if they agree on an order."""
    loops = op.maps[-1].dim_positions
    maps = [op.map_of(use) for use in op.input_uses if use.value not in known]
    large = [map for map in maps if all(map.uses_dim(loop) for loop in loops)]
    return large[0] if len({tuple(_in_order_of(map, loops)) for map in large}) == 1 else None


def _in_order_of(map: AffineMap, loops: Sequence[int]) -> list[int]:
    """`loops`, sorted by the dimensions that they index. Those that index none come last."""

    def dimension(loop: int) -> int:
        return next((n for n, x in enumerate(map.results) if x.uses_dim(loop)), map.num_results)

    return sorted(loops, key=dimension)


def _put_depth_last(layer: Layer) -> None:
    """Makes the data lie along the reduction, so that a tile reads whole cache lines."""
    op, results = layer.op, layer.data_map.results
    depths = [x for x in results if isinstance(x, AffineDim) and x not in op.maps[-1].results]
    if depths:
        _put_last(op, layer.data, depths[-1].position)


def _put_last(op: linalg.Generic, use: Use, loop: int) -> None:
    map = op.map_of(use)
    order = sorted(range(map.num_results), key=lambda dim: map.results[dim].uses_dim(loop))
    _transpose_operand(op, use, order)


def _transpose_operand(op: linalg.Generic, use: Use, order: Sequence[int]) -> None:
    maps, old = list(op.maps), use.value
    maps[use.index] = maps[use.index].submap(order)
    op.indexing_maps = maps
    use.set(transposed(Rewriter(op, op.location), old, order))
    erase_unused([old.producer])


def _write_in_order(op: linalg.Generic, loops: list[int], leader: AffineMap) -> None:
    written, reductions = op.maps[-1].dim_positions, op.maps[-1].unused_dims
    reorder_loops(op, loops + (_in_order_of(leader, reductions) if product_of(op) else reductions))
    order = [written.index(loop) for loop in loops]
    if order == sorted(order):
        return
    rw, init, uses = Rewriter(op, op.location), op.init_uses[0], op.result.uses
    if not op.reads(init):
        init.set(tensors.empty(rw, tensor.mixed_sizes(rw, init.value), op.type.element_type))
    type = op.type
    _transpose_operand(op, init, order)
    op.result.type = init.value.type
    rw.after(op)
    back = tensor.cast_to(rw, _transposed_back(rw, op.result, order), type)
    for use in uses:
        use.set(back)


def _transposed_back(rw: Rewriter, value: Value, order: Sequence[int]) -> Value:
    sizes = tensor.mixed_sizes(rw, value)
    original = [sizes[dim] for dim in linalg.inverted(order)]
    return tensors.gathered(rw, (value, AffineMap.permutation(order)), original)


def _expand_later(expand: tensor.ExpandShape) -> None:
    """scale(expand(x))  ->  expand(scale(x)), where it can join the layer that makes x"""
    op = expand.users[0] if expand.result.has_one_use else None
    if not isinstance(op, linalg.Generic) or op.input_values != [expand.result] or op.index_ops:
        return
    if op.types != [expand.type] or op.reads(op.uses[1]) or not all(x.is_identity for x in op.maps):
        return
    rw, whole = Rewriter(op, op.location), AffineMap.identity(expand.src.type.rank)
    init = tensors.empty(rw, tensor.mixed_sizes(rw, expand.src), op.type.element_type)
    iterators = linalg.iterators_of(whole)
    flat = linalg.Generic([expand.src], [init], [whole] * 2, iterators, region=op.regions[0])
    rw.replace(op, rw.clone(expand, {expand.src: rw.emit(flat)}).results)
    expand.erase()


# Ops that only move elements

_Movement = (
    tensor.Pad | tensor.Concat | tensor.ExtractSlice | tensor.ExpandShape | tensor.CollapseShape
)


def _source_order(op: _Movement) -> list[int] | None:
    """The order in which the dimensions of the operand lay before it was transposed, if it was."""
    for value in op.operands:
        source = rearranged(value) if isinstance(value.type, TensorType) else None
        if source is not None and source[1].is_permutation and not source[1].is_identity:
            return source[1].dim_positions if _can_follow(op, source[1].dim_positions) else None
    return None


def _can_follow(op: _Movement, order: list[int]) -> bool:
    if isinstance(op, tensor.CollapseShape):
        starts = [(order.index(group[0]), list(group)) for group in op.groups]
        return all(order[start : start + len(group)] == group for start, group in starts)
    if isinstance(op, tensor.ExtractSlice):
        return op.type.rank == len(order)
    return not isinstance(op, tensor.Pad) or op.uniform_value is not None


def _move_beneath(op: _Movement, order: list[int]) -> None:
    """pad(transpose(x))  ->  transpose(pad(x))"""
    rw, forward = Rewriter(op, op.location), AffineMap.permutation(order)
    producers, new_order = [value.producer for value in op.operands], order
    if isinstance(op, tensor.ExpandShape):
        new_order = [dim for group in forward.permute(op.groups) for dim in group]
    elif isinstance(op, tensor.CollapseShape):
        new_order = sorted(range(op.type.rank), key=lambda dim: order.index(op.groups[dim][0]))
    type = op.result.tensor_type.with_shape([op.type.shape[dim] for dim in new_order])
    if isinstance(op, tensor.Pad):
        moved = transposed(rw, op.result, order)
    elif isinstance(op, tensor.Concat):
        parts = [transposed(rw, part, order) for part in op.inputs]
        moved = rw.emit(tensor.Concat(order.index(op.dim), parts, type=type))
    elif isinstance(op, tensor.ExtractSlice):
        offsets, sizes, steps = map(forward.permute, op.mixed_lists)
        source = transposed(rw, op.source, order)
        moved = rw.emit(tensor.ExtractSlice.of(source, offsets, sizes, steps, type))
    elif isinstance(op, tensor.ExpandShape):
        groups = [[new_order.index(dim) for dim in group] for group in forward.permute(op.groups)]
        sizes = [op.mixed_output_shape[dim] for dim in new_order]
        moved = rw.emit(tensor.ExpandShape.of(transposed(rw, op.src, order), groups, sizes, type))
    else:
        groups = [[order.index(dim) for dim in op.groups[new]] for new in new_order]
        moved = rw.emit(tensor.CollapseShape(transposed(rw, op.src, order), groups, type=type))
    rw.replace(op, tensor.cast_to(rw, _transposed_back(rw, moved, new_order), op.type))
    erase_unused(producers)
