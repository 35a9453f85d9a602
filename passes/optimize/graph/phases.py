"""--split-transposed-convolutions: no multiplications by the zeros between the pixels.

Front ends write a transposed convolution as an ordinary one, of an image that is spread out over
zeros. An output then meets pixels at only one tap in each `step`, and its phase decides which.
"""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.dialects import arith, linalg, tensor
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, AffineMap, Operation, Value
from pyopt.ir.affine import AffineDim, AffineExpr, dim_exprs
from pyopt.passes.optimize.contractions.formulas import Product
from pyopt.passes.optimize.contractions.recognition import CONVOLUTION, kind_of
from pyopt.passes.optimize.graph.products import add_to_init
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.linalg.rearrangements import erase_unused, transposed


class SplitTransposedConvolutions(Pass, name="split-transposed-convolutions"):
    """Compute a transposed convolution phase by phase, from the image as it is."""

    def run(self, op: Operation) -> None:
        for found in op.find(linalg.Structured):
            spread = found.operands[0].producer if found.num_inputs == 2 else None
            if isinstance(spread, tensor.InsertSlice) and (axes := _axes_of(found, spread)):
                _split(found, spread, axes)


@dataclass(frozen=True)
class _Axis:
    """Dimension `dim` of the image is read at the sum of two loops, `pixel` and `tap`.

    With pixel + shift = step * p + phase, and tap = step * t + step - 1 - phase, that is element
    p + t of the source once it has its `margins`.
    """

    dim: int
    pixel: int
    tap: int
    step: int
    shift: int
    margins: tuple[int, int]


def _axes_of(op: linalg.Structured, spread: tensor.InsertSlice) -> list[_Axis]:
    product, fill = Product.of(op), spread.dest.producer
    if not product or not product.is_plain or product.is_subtracted or kind_of(op) != CONVOLUTION:
        return []
    if not isinstance(fill, linalg.Fill) or fill.value.const is None or float(fill.value.const):
        return []
    if spread.source.type.rank != spread.type.rank or len(spread.uses) > 2:
        return []
    if DYNAMIC in op.static_loop_sizes or not all(
        x.is_projected_permutation() for x in op.maps[1:]
    ):
        return []
    image, weights, result = op.maps
    axes, sizes = [], op.static_loop_sizes
    for dim, (offset, length, step) in enumerate(
        zip(spread.static_offsets, spread.static_sizes, spread.static_strides)
    ):
        expr = image.results[dim]
        if isinstance(expr, AffineDim) and (offset, length, step) == (0, sizes[expr.position], 1):
            continue
        pixels = [x for x in result.used_dims if expr.uses_dim(x) and not weights.uses_dim(x)]
        taps = [x for x in weights.used_dims if expr.uses_dim(x) and not result.uses_dim(x)]
        if not pixels or not taps or expr is not AffineDim(pixels[0]) + AffineDim(taps[0]):
            return []
        if step < 1 or sum(bool(x.dim_mask & expr.dim_mask) for x in image.results) > 1:
            return []
        shift = (step - 1 - offset) % step
        low, needed = (offset + shift) // step, -(-(sizes[pixels[0]] + shift) // step)
        high = needed + (sizes[taps[0]] - 1) // step - low - length
        if high < 0:
            return []
        axes.append(_Axis(dim, pixels[0], taps[0], step, shift, (low, high)))
    return axes if any(axis.step > 1 for axis in axes) else []


def _split(op: linalg.Structured, spread: tensor.InsertSlice, axes: list[_Axis]) -> None:
    """The loops keep their places, and each axis gets one more for its phase."""
    rw, count = Rewriter(op, op.location), op.num_loops + len(axes)
    phases = dict(zip((axis.pixel for axis in axes), range(op.num_loops, count)))
    sizes = [*op.static_loop_sizes, *(axis.step for axis in axes)]
    margins = [(0, 0)] * spread.type.rank
    for axis in axes:
        sizes[axis.pixel] = -(-(sizes[axis.pixel] + axis.shift) // axis.step)
        margins[axis.dim] = axis.margins
    zero, (lows, highs) = arith.constant(rw, 0, op.type.element_type), zip(*margins)
    image = rw.emit(tensor.Pad.of(spread.source, lows, highs, zero))
    written = op.maps[-1].dim_positions
    order = sorted(written, key=op.maps[1].uses_dim)  # the channels go last
    parts = [[loop, phases[loop]] if loop in phases else [loop] for loop in order]
    loops = [loop for part in parts for loop in part]
    taps = AffineMap.projection(count, [*op.maps[1].dim_positions, *phases.values()])
    inputs = [(image, AffineMap(count, 0, op.maps[0].results)), (_by_phase(rw, op, axes), taps)]
    init = tensors.zeros(rw, [sizes[loop] for loop in loops], zero.type)
    result = init, AffineMap.projection(count, loops)
    sums = tensors.update(rw, inputs, result, lambda x, w, total: total + x * w)
    sums = rw.emit(tensor.CollapseShape(sums, [list(map(loops.index, part)) for part in parts]))
    shifts = {axis.pixel: axis.shift for axis in axes}
    offsets: list[Mixed] = [shifts.get(loop, 0) for loop in order]
    lengths = [op.static_loop_sizes[loop] for loop in order]
    sums = rw.emit(tensor.ExtractSlice.of(sums, offsets, lengths, [1] * len(order)))
    add_to_init(op, transposed(rw, sums, list(map(order.index, written))))
    erase_unused([spread, spread.dest.producer])


def _by_phase(rw: Rewriter, op: linalg.Structured, axes: list[_Axis]) -> Value:
    """The filter with only the taps that meet pixels, and a last dimension for each phase."""
    filter, loops = op.operands[1], op.maps[1].dim_positions
    rank, shape = len(loops), [*filter.type.shape, *(axis.step for axis in axes)]
    subscripts: list[AffineExpr] = dim_exprs(rank)
    highs = [0] * rank
    for phase, axis in enumerate(axes, rank):
        dim, step = loops.index(axis.tap), axis.step
        highs[dim], shape[dim] = -shape[dim] % step, -(-shape[dim] // step)
        subscripts[dim] = AffineDim(dim) * step + (step - 1) - AffineDim(phase)
    zero = arith.constant(rw, 0, filter.type.element_type)
    padded = rw.emit(tensor.Pad.of(filter, [0] * rank, highs, zero))
    return tensors.gathered(rw, (padded, AffineMap(len(shape), 0, subscripts)), shape)
