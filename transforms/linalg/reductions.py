"""Splits a reduction loop in two, of which one is parallel, and then reduces that one.

Each function returns the allocation of the partial result, its fill, and the two new ops.
"""

from __future__ import annotations

from pyopt.dialects import bufferization, linalg, tensor
from pyopt.dialects.arith.reductions import kind_of
from pyopt.dialects.linalg.bodies import combiner_of
from pyopt.dialects.linalg.indexing import bounds_all_loops
from pyopt.hints import Sequence, TypeAlias
from pyopt.interfaces.mixed import split_mixed
from pyopt.ir import DYNAMIC, I1, AffineMap, Operation, TensorType, Value
from pyopt.ir.affine import AffineDim, AffineExpr, dim_exprs
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tiling.reductions import combine_in, fill_with_neutral

SplitOps: TypeAlias = "tuple[Operation, Operation, Operation, Operation]"


def split_by_shape(
    op: linalg.Structured, factor: int, place: int, rw: Rewriter, allocates: bool, is_inner: bool
) -> SplitOps | Refusal:
    """Expands the inputs. The result gains `factor` elements at `place`.

    With `is_inner`, neighbouring elements go to different partial results.
    """
    if isinstance(loop := _only_reduction(op, factor, place), Refusal):
        return loop
    if op.iterators.count(linalg.REDUCTION) > 1:
        return Refusal("it has more than one reduction loop")
    if not all(map.is_projected_permutation() for map in op.maps):
        return Refusal("an operand is not indexed by plain loops")
    new = loop + 1 if is_inner else place
    moved = [number + (number >= new) for number in range(op.num_loops)]
    if any(index.dim == loop for index in op.index_ops):
        return Refusal("its body uses the index of the reduction loop")
    rest = op.static_loop_sizes[loop] // factor
    pair = [(moved[loop], rest), (new, factor)][:: 1 if is_inner else -1]
    inputs, maps = [], []
    for value, map in zip(op.input_values, op.maps):
        parts = [pair if each == loop else [(moved[each], DYNAMIC)] for each in map.dim_positions]
        maps.append(AffineMap.projection(len(moved) + 1, [n for part in parts for n, _ in part]))
        if map.uses_dim(loop):
            value = _expanded(rw, value, map.dim_positions.index(loop), [n for _, n in pair])
        inputs.append(value)
    for index in op.index_ops:
        index.dim = moved[index.dim]
    start = _start(rw, op, factor, place, allocates)
    outer = [AffineDim(moved[each]) for each in op.maps[-1].dim_positions]
    return _finish(rw, op, start, inputs, maps, outer, new, place)


def split_by_scaling(
    op: linalg.Structured, factor: int, place: int, rw: Rewriter, allocates: bool
) -> SplitOps | Refusal:
    """Indexes the inputs by k * factor + j, of which k is parallel. A new input has the sizes."""
    if isinstance(loop := _only_reduction(op, factor, place), Refusal):
        return loop
    if any(index.dim >= loop for index in op.index_ops):
        return Refusal("its body uses the index of a loop that would move")
    count, dims = op.static_loop_sizes[loop] // factor, dim_exprs(op.num_loops + 1)
    outer, inner = dims[loop : loop + 2]
    scaled = AffineMap(len(dims), 0, [*dims[:loop], outer * factor + inner, *dims[loop + 2 :]])
    *maps, init_map = [map.compose(scaled) for map in op.maps]
    maps.append(scaled.with_results([outer, inner]))
    if not bounds_all_loops([*maps, init_map]):
        return Refusal("a loop would have no size")
    start = _start(rw, op, count, place, allocates)
    inputs = [*op.input_values, rw.emit(tensor.Empty.of([count, factor], I1))]
    total = op.body.arguments[-1]  # the arguments of inputs come first
    op.body.add_argument(I1, op.location)
    rw.replace_uses(total, op.body.add_argument(total.type, total.location))
    op.body.erase_arguments([total.index])
    return _finish(rw, op, start, inputs, maps, init_map.results, loop, place)


def _only_reduction(op: linalg.Structured, factor: int, place: int) -> int | Refusal:
    """The first reduction loop, if it can be split."""
    if op.is_parallel or not op.is_on_tensors or len(op.results) != 1:
        return Refusal("it is not a reduction to one tensor")
    loop = op.iterators.index(linalg.REDUCTION)
    if factor <= 1 or (size := op.static_loop_sizes[loop]) == DYNAMIC or size % factor:
        return Refusal(f"the reduction loop is not known to divide into parts of {factor}")
    if not 0 <= place <= op.type.rank:
        return Refusal(f"its result has no place {place} for a dimension")
    if kind_of(combiner_of(op, 0)) is None:
        return Refusal("its result is not combined by one associative op")
    return loop


def _expanded(rw: Rewriter, value: Value, dim: int, pair: Sequence[int]) -> Value:
    sizes = tensor.mixed_sizes(rw, value)
    sizes[dim : dim + 1] = pair
    groups = [[d, d + 1] if d == dim else [d + (d > dim)] for d in range(value.type.rank)]
    type = TensorType(split_mixed(sizes)[0], value.type.element_type)
    return rw.emit(tensor.ExpandShape.of(value, groups, sizes, type))


def _start(
    rw: Rewriter, op: linalg.Structured, count: int, place: int, allocates: bool
) -> tuple[Operation, Operation, Operation]:
    """The allocation and the fill of the partial result, and the op that combines into it."""
    sizes, combiner = tensor.mixed_sizes(rw, op.init_values[0]), op.yielded[0].producer
    assert combiner is not None
    sizes.insert(place, count)
    shape, values = split_mixed(sizes)
    kind = bufferization.AllocTensor if allocates else tensor.Empty
    empty = rw.insert(kind(values, type=TensorType(shape, op.type.element_type)))
    return empty, fill_with_neutral(rw, empty.result, combiner), combiner


def _finish(
    rw: Rewriter,
    op: linalg.Structured,
    start: tuple[Operation, Operation, Operation],
    inputs: Sequence[Value],
    maps: Sequence[AffineMap],
    outer: Sequence[AffineExpr],
    new_loop: int,
    place: int,
) -> SplitOps:
    (empty, fill, combiner), inits, rank = start, op.init_values, op.type.rank
    init_map = AffineMap(op.num_loops + 1, 0, [*outer[:place], AffineDim(new_loop), *outer[place:]])
    kinds = [*op.iterators[:new_loop], linalg.PARALLEL, *op.iterators[new_loop:]]
    partial = linalg.Generic(inputs, [fill.result], [*maps, init_map], kinds, region=op.regions[0])
    whole = AffineMap.identity(rank + 1)
    kept = whole.drop_result(place)
    merge = linalg.Generic([rw.emit(partial)], inits, [whole, kept], linalg.iterators_of(kept))
    combine_in(rw, rw.insert(merge).body, combiner)
    rw.replace(op, merge)
    return empty, fill, partial, merge
