"""--winograd-convolutions: 3 by 3 convolutions with fewer multiplications.

A square of m by m outputs is A' [(G w G') * (B' d B)] A, for its m + 2 by m + 2 inputs d. Summed
over the channels, the elementwise product in the middle is a batch of matrix products. Each of
the other products is a contraction with a small constant matrix.
"""

from __future__ import annotations

from math import prod

from pyopt.dialects import arith, linalg, tensor
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DYNAMIC, F32, AffineMap, Operation, Value
from pyopt.ir.affine import AffineExpr, dim_exprs
from pyopt.passes.optimize.graph.products import Layer, add_to_init
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.constants.known import Known
from pyopt.transforms.linalg.winograd.matrices import Algorithm, constant_of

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
                _Rewrite(layer, side).apply()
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


class _Rewrite:
    """Each step names its loops by letters: those of the result, and then the one it sums over."""

    def __init__(self, layer: Layer, side: int) -> None:
        self.layer = layer
        self.side = side
        self.rw = rw = Rewriter(layer.op, layer.op.location)
        *_, self.height, self.width, outputs, _, _, inputs = layer.op.static_loop_sizes
        *batch, _, _, _ = tensor.mixed_sizes(rw, layer.data.value)
        self.batch = "".join(map(str, range(len(batch))))
        self.down, self.across = -(-self.height // side), -(-self.width // side)
        self.sizes: dict[str, Mixed] = dict(zip(self.batch, batch))
        self.sizes |= {"h": self.down, "w": self.across, "W": self.across * side + 2}
        self.sizes |= {"a": side + 2, "b": side + 2, "i": side, "j": side, "x": _WINDOW}
        self.sizes |= {"c": inputs, "f": outputs}

    def apply(self) -> None:
        layer, n = self.layer, self.batch
        method = Algorithm(self.side, _WINDOW, _POINTS[self.side])
        matrices = method.filter, method.input, method.output
        g, b, a = (constant_of(self.rw, matrix, F32) for matrix in matrices)
        stored = "".join(layer.weight_map.permute(f"{n}hwfyxc"))
        filter = self._contract("axfc", "y", (g, "ay"), (layer.weights.value, stored))
        filter = self._contract("abfc", "x", (g, "bx"), (filter, "axfc"))
        input = self._contract(f"{n}haWc", "y", (b, "ay"), (self._padded(), f"{n}YWc"))
        input = self._contract(f"ab{n}hwc", "x", (b, "bx"), (input, f"{n}haXc"))
        output = self._contract(f"ab{n}hwf", "c", (input, f"ab{n}hwc"), (filter, "abfc"))
        output = self._contract(f"ib{n}hwf", "a", (a, "ia"), (output, f"ab{n}hwf"))
        output = self._contract(f"{n}hiwjf", "b", (a, "jb"), (output, f"ib{n}hwf"))
        self._add_to_init(output)

    def _contract(self, result: str, summed: str, *factors: tuple[Value, str]) -> Value:
        """Y and X are a row and a column of the image: y and x within a square."""
        loops: dict[str, AffineExpr] = dict(zip(result + summed, dim_exprs(len(result) + 1)))
        count = len(loops)
        for name, square, within in "Yhy", "Xwx":
            if square in loops and within in loops:
                loops[name] = loops[square] * self.side + loops[within]
        lhs, rhs = ((x, AffineMap(count, 0, [loops[n] for n in names])) for x, names in factors)
        return tensors.contracted(self.rw, lhs, rhs, [self.sizes[name] for name in result])

    def _padded(self) -> Value:
        """The image, with exactly the rows and columns of whole squares."""
        rw, image = self.rw, self.layer.data.value
        *batch, height, width, channels = tensor.mixed_sizes(rw, image)
        rank = image.type.rank
        if (height, width) != (self.height + 2, self.width + 2):
            sizes = [*batch, self.height + 2, self.width + 2, channels]
            image = rw.emit(tensor.ExtractSlice.of(image, [0] * rank, sizes, [1] * rank))
        high = [*[0] * len(batch), -self.height % self.side, -self.width % self.side, 0]
        return rw.emit(tensor.Pad.of(image, [0] * rank, high, arith.constant(rw, 0, F32)))

    def _add_to_init(self, squares: Value) -> None:
        op, rw, n = self.layer.op, self.rw, len(self.batch)
        init, rank = op.init_values[0], op.type.rank
        groups = [*([dim] for dim in range(n)), [n, n + 1], [n + 2, n + 3], [n + 4]]
        image, sizes = rw.emit(tensor.CollapseShape(squares, groups)), tensor.mixed_sizes(rw, init)
        image = rw.emit(tensor.ExtractSlice.of(image, [0] * rank, sizes, [1] * rank))
        add_to_init(op, image)
