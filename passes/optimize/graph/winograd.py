"""--winograd-convolutions: chooses the 3 by 3 convolutions to do with fewer multiplications."""

from __future__ import annotations

from math import prod

from pyopt.dialects import linalg
from pyopt.ir import DYNAMIC, F32, Operation
from pyopt.ir.affine import dim_exprs
from pyopt.passes.optimize.graph.products import Layer, add_to_init
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.rewrite import Builder
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.winograd.convolutions import AsContractions
from pyopt.transforms.linalg.winograd.matrices import Algorithm

_WINDOW = 3
# Where the polynomials are evaluated, for each side m. These round less than 0, 1, -1, 2, -2.
_POINTS = {2: "0 1 -1", 4: "0 5/8 -5/8 3/2 -3/2"}

# In the time of one multiply-add of vectors, for an element:
_FETCHING = 2  # a weight that comes from main memory
_TRANSFORMING = 3.5  # an element of a square, on its way in or out
_LEAST_GAIN = 1.3


class WinogradConvolutions(TargetedPass, name="winograd-convolutions"):
    """Compute 3x3 convolutions with constant filters by Winograd's method, where that is faster."""

    def run(self, op: Operation) -> None:
        known, has_changed = Known(), False
        for found in op.find(linalg.Generic):
            layer = Layer.of(found, known)
            if layer and _is_candidate(layer) and (side := self._best_side(layer)):
                _rewrite(layer, side)
                has_changed = True
        if has_changed:
            self.run_pipeline("canonicalize", op)  # which makes one of two paddings

    def _best_side(self, layer: Layer) -> int | None:
        *batch, height, width, outputs, _, _, inputs = layer.op.static_loop_sizes
        images, lanes = prod(max(size, 1) for size in batch), self.target.lanes(F32)

        def multiplying(count: int, rows: int) -> float:
            return count * inputs * outputs * max(rows / lanes, _FETCHING)

        def cost(side: int) -> float:
            squares, points = images * -(-height // side) * -(-width // side), (side + 2) ** 2
            transforming = _TRANSFORMING * squares * points * (inputs + outputs)
            return multiplying(points, squares) + transforming

        side = min(_POINTS, key=cost)
        return side if _LEAST_GAIN * cost(side) < multiplying(9, images * height * width) else None


def _is_candidate(layer: Layer) -> bool:
    """Whether it has the form that --choose-layouts gives a plain 3 by 3 convolution."""
    op, count = layer.op, layer.op.num_loops
    if (
        count < 6
        or op.type.element_type is not F32
        or not layer.product.is_plain
        or op.num_inputs != 2
    ):
        return False
    *batch, h, w, f, y, x, c = dim_exprs(count)
    sizes = op.static_loop_sizes
    return (
        layer.data_map.results == (*batch, h + y, w + x, c)
        and op.maps[-1].results == (*batch, h, w, f)
        and set(layer.weight_map.results) == {f, y, x, c}
        and sizes[-3:-1] == [_WINDOW] * 2
        and DYNAMIC not in (*sizes[-6:], *layer.data.value.type.shape[-3:])
        and not layer.product.is_subtracted
    )


def _rewrite(layer: Layer, side: int) -> None:
    op, method = layer.op, Algorithm(side, _WINDOW, _POINTS[side])
    layout = "".join(layer.weight_map.permute("fyxc".rjust(op.num_loops)))
    steps = AsContractions(Builder(op), method, layout, op.init_values[0])
    add_to_init(op, steps.convolve(layer.data.value, layer.weights.value))
