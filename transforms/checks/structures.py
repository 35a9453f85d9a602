"""Rules for the ops that have both indices and sizes to check: slices, tiles and structured ops."""

from __future__ import annotations

from pyopt.dialects import linalg, memref, tensor
from pyopt.interfaces.slices import without_dims
from pyopt.ir import DYNAMIC, AffineExpr, AffineMap, Value
from pyopt.ir.affine import AffineDim
from pyopt.transforms.checks.accesses import check_index
from pyopt.transforms.checks.checker import Checker, rules
from pyopt.transforms.checks.claims import Span
from pyopt.transforms.checks.polynomials import ONE, ZERO, Polynomial
from pyopt.transforms.checks.quantities import Applied
from pyopt.transforms.checks.shapes import check_same_size, check_size, each_point


@rules.on(memref.SubView, tensor.TensorSlice)
def check_slice(op: memref.SubView | tensor.TensorSlice, c: Checker) -> None:
    whole = op.source if isinstance(op, memref.SubView) else op.whole
    for dim, (offset, size, stride) in enumerate(zip(*op.mixed_lists)):
        c.claim("sge", [size, 0], ValueError, "a slice cannot have the size {0}")
        check_index(c, whole, dim, offset, Span(c.q[stride], c.q[size]))
    if isinstance(op, tensor.SliceInsertion):
        for dim, size in enumerate(without_dims(op.mixed_sizes, op.dropped_dims)):
            check_size(c, op.source, dim, size)


@rules.on(linalg.Relayout)
def check_tiles(op: linalg.Relayout, c: Checker) -> None:
    plain, packed = op.operands[:2] if isinstance(op, linalg.Pack) else op.operands[1::-1]
    counts = c.q.shape(plain)
    for inner, (dim, tile) in enumerate(zip(op.inner_dims_pos, op.tiles), len(counts)):
        c.claim("sge", [tile, 1], ValueError, "a tile cannot have the size {0}")
        check_size(c, packed, inner, tile)
        is_static = isinstance(tile, int) and plain.type.shape[dim] != DYNAMIC
        if isinstance(op, linalg.Pack) and not op.padding_value and not is_static:
            rest = c.q.variable(Applied("mod", (counts[dim], c.q[tile])))
            message = "without a padding value, the tiles leave {0} elements over"
            c.claim("eq", [rest, 0], ValueError, message)
        counts[dim] = c.q.variable(Applied("ceildiv", (counts[dim], c.q[tile])))
    for outer, dim in enumerate(op.outer_order):
        if DYNAMIC in (plain.type.shape[dim], packed.type.shape[outer]) or not op.has_static_tiling:
            check_size(c, packed, outer, counts[dim])


@rules.on(linalg.Structured)
def check_loops(op: linalg.Structured, c: Checker) -> None:
    if all(type.has_static_shape for type in op.operand_types) and all(
        map.is_projected_permutation() for map in op.maps
    ):
        return  # as the verifier has seen to
    sources = [(op.uses[operand].value, dim) for operand, dim in op.loop_sources]
    for value, map in zip(op.operands, op.maps):
        for dim, expr in enumerate(map.results[: value.type.rank]):
            if isinstance(expr, AffineDim):
                check_same_size(c, value, dim, *sources[expr.position])
            elif not map.num_symbols:
                _check_subscript(c, value, dim, expr, c.loop_sizes(op))


def _check_subscript(
    c: Checker, value: Value, dim: int, expr: AffineExpr, sizes: list[Polynomial]
) -> None:
    map, count = AffineMap(len(sizes), 0, [expr]), len(sizes)
    guards = [Span(ZERO, size) for size in sizes]
    points = [[int(loop == axis) for loop in range(count)] for axis in range(-1, count)]
    first, *others = [c.q.apply(map, point)[0] for point in points]
    strides = [(other - first).constant for other in others]
    if (
        first.constant is None
        or first.constant < 0
        or not all(s is not None and s >= 0 for s in strides)
    ):
        # It is no window, as of a convolution, so each value of its loops is tried.
        used = [loop for loop in range(count) if expr.uses_dim(loop)]
        with each_point(c, [sizes[loop] for loop in used]) as point:
            variables = dict(zip(used, point))
            (index,) = c.q.apply(map, [variables.get(loop, 0) for loop in range(count)])
            check_index(c, value, dim, index, *guards)
        return
    needed = sum(((size - 1) * (stride or 0) for size, stride in zip(sizes, strides)), first + ONE)
    message = f"{c.subject(value)} must have size {{1}} or more in dimension {dim}, not {{0}}"
    c.claim("sge", [c.q.size(value, dim), needed], ValueError, message, guards)
