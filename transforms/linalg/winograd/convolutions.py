"""Turns a convolution into Winograd's transforms around a batch of matrix products.

A square of m by m outputs is A' [(G w G') * (B' d B)] A, for the filter w and its inputs d. Summed
over the channels, the elementwise product in the middle is a batch of matrix products.
"""

from __future__ import annotations

from pyopt.dialects import arith, linalg, tensor
from pyopt.hints import Callable, Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import AffineMap, FloatType, Operation, TensorType, Value
from pyopt.ir.affine import AffineExpr, dim_exprs
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building import tensors
from pyopt.transforms.linalg.winograd.matrices import Algorithm, constant_of
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.padding import corner, pad_to

_TILE_GROUPS = [[0, 1], [2, 3, 4], [5]]


class Winograd:
    """The method for one convolution of images [..., H, W, C]. A subclass spells its four steps."""

    def __init__(self, b: Builder, method: Algorithm, window: Sequence[int], init: Value) -> None:
        self.b, self.method, self.window, self.init = b, method, window, init
        steps = [1 if size == 1 else method.m for size in window]
        self.points = [step + size - 1 for step, size in zip(steps, window)]
        """The sides of a square, as it is multiplied."""
        self.counts = [-(-size // step) for size, step in zip(init.type.shape[-3:], steps)]
        """Of the squares, down and across."""
        self.sides = [count * step for count, step in zip(self.counts, steps)]
        """Of the output, in whole squares."""

    def convolve(self, image: Value, filter: Value) -> Value:
        filters = self.filters(filter)
        spans = [side + size - 1 for side, size in zip(self.sides, self.window)]
        squares = self.inputs(self.with_sides(image, spans))
        output = self.outputs(self.multiply(filters, squares))
        return self.with_sides(output, self.init.type.shape[-3:-1])

    def with_sides(self, images: Value, sides: Sequence[int]) -> Value:
        """`images` cut down, or padded with zeros, to a height and width."""
        b, old = self.b, images.type.shape[-3:-1]
        if any(size > side for size, side in zip(old, sides)):
            *batch, _, _, channels = tensor.mixed_sizes(b, images)
            images = corner(b, images, [*batch, *map(min, old, sides), channels]).result
        if list(images.type.shape[-3:-1]) == list(sides):
            return images
        zero = arith.constant(b, 0, images.type.element_type)
        return pad_to(b, images, [*[None] * (images.type.rank - 3), *sides, None], zero).result

    def filters(self, filter: Value) -> Value:
        """G w G'"""
        raise NotImplementedError

    def inputs(self, image: Value) -> Value:
        """B' d B, for each square of an image that has only whole ones."""
        raise NotImplementedError

    def multiply(self, filters: Value, squares: Value) -> Value:
        """Sums over the channels, for each point of a square."""
        raise NotImplementedError

    def outputs(self, products: Value) -> Value:
        """A' p A, as an image of whole squares."""
        raise NotImplementedError


class _AsTransformOps(Winograd):
    """As MLIR does it, for NHWC images and FHWC filters. The result includes the init."""

    def _transform(self, kind: Callable[..., Operation], source: Value, dest: Value) -> Value:
        fmr = f"F_{self.method.m}_{self.method.r}"
        return self.b.emit(kind(source, dest, fmr, type=dest.type))

    def filters(self, filter: Value) -> Value:
        count, _, _, channels = filter.type.shape
        dest = tensors.empty(self.b, [*self.points, channels, count], filter.type.element_type)
        return self._transform(linalg.WinogradFilterTransform, filter, dest)

    def inputs(self, image: Value) -> Value:
        batch, _, _, channels = image.type.shape
        shape = [*self.points, *self.counts, batch, channels]
        dest = tensors.empty(self.b, shape, image.type.element_type)
        return self._transform(linalg.WinogradInputTransform, image, dest)

    def multiply(self, filters: Value, squares: Value) -> Value:
        b, element, count = self.b, self.init.type.element_type, self.init.type.shape[3]
        rhs = b.emit(tensor.CollapseShape(filters, [[0, 1], [2], [3]]))
        lhs = b.emit(tensor.CollapseShape(squares, _TILE_GROUPS))
        empty = tensors.empty(b, [*lhs.type.shape[:2], count], element)
        zeros = b.emit(linalg.Fill([arith.constant(b, 0, element)], [empty]))
        product = b.emit(linalg.BatchMatmul([lhs, rhs], [zeros]))
        type = TensorType([*squares.type.shape[:5], count], element)
        return b.emit(tensor.ExpandShape.of(product, _TILE_GROUPS, type.shape, type))

    def outputs(self, products: Value) -> Value:
        dest = self.with_sides(self.init, self.sides)
        return self._transform(linalg.WinogradOutputTransform, products, dest)


class AsContractions(Winograd):
    """Each product with a matrix is one contraction over all the squares. The init is left out.

    A step names its loops by letters: those of its result, and then the one that it sums over.
    `layout` is the order of the filter's y, x, c and f.
    """

    def __init__(self, b: Builder, method: Algorithm, layout: str, init: Value) -> None:
        super().__init__(b, method, [method.r] * 2, init)
        self.layout = layout
        self.batch = "".join(map(str, range(init.type.rank - 3)))

    def filters(self, filter: Value) -> Value:
        g = constant_of(self.b, self.method.filter, filter.type.element_type)
        half = self._contract("axfc", "y", (g, "ay"), (filter, self.layout))
        return self._contract("abfc", "x", (g, "bx"), (half, "axfc"))

    def inputs(self, image: Value) -> Value:
        b, n = constant_of(self.b, self.method.input, image.type.element_type), self.batch
        half = self._contract(f"{n}haWc", "y", (b, "ay"), (image, f"{n}YWc"))
        return self._contract(f"ab{n}hwc", "x", (b, "bx"), (half, f"{n}haXc"))

    def multiply(self, filters: Value, squares: Value) -> Value:
        n = self.batch
        return self._contract(f"ab{n}hwf", "c", (squares, f"ab{n}hwc"), (filters, "abfc"))

    def outputs(self, products: Value) -> Value:
        a, n = constant_of(self.b, self.method.output, products.type.element_type), self.batch
        half = self._contract(f"ib{n}hwf", "a", (a, "ia"), (products, f"ab{n}hwf"))
        squares, k = self._contract(f"{n}hiwjf", "b", (a, "jb"), (half, f"ib{n}hwf")), len(n)
        groups = [*([dim] for dim in range(k)), [k, k + 1], [k + 2, k + 3], [k + 4]]
        return self.b.emit(tensor.CollapseShape(squares, groups))

    def _contract(self, result: str, summed: str, *factors: tuple[Value, str]) -> Value:
        """Y and X are a row and a column of the image: y and x within the square h, w."""
        loops: dict[str, AffineExpr] = dict(zip(result + summed, dim_exprs(len(result) + 1)))
        count, sizes = len(loops), dict[str, Mixed](zip("hw", self.counts))
        for name, square, within in "Yhy", "Xwx":
            if square in loops and within in loops:
                loops[name] = loops[square] * self.method.m + loops[within]
        for factor, names in factors:
            sizes.update(zip(names, tensor.mixed_sizes(self.b, factor)))
        lhs, rhs = ((x, AffineMap(count, 0, [loops[n] for n in names])) for x, names in factors)
        return tensors.contracted(self.b, lhs, rhs, [sizes[name] for name in result])


def by_winograd(op: linalg.Convolution, rw: Rewriter, fmr: str) -> Operation | Refusal:
    """Replaces a linalg.conv_2d_nhwc_fhwc, and returns the op that gives its result."""
    image, filter, output = op.operands
    method, window = Algorithm.of_mlir(*map(int, fmr.split("_")[1:])), filter.type.shape[1:3]
    for type in op.operand_types:
        is_real = isinstance(type.element_type, FloatType)
        if not (isinstance(type, TensorType) and type.has_static_shape and is_real):
            return Refusal("its operands are not tensors of floats, of static sizes")
    if set(op.steps) != {(1, 1)}:
        return Refusal("it has strides or dilations")
    if set(window) - {1} != {method.r}:
        return Refusal(f"the sides of its filter are not {method.r}, or that and 1")
    rw.before(op)
    result = _AsTransformOps(rw, method, window, output).convolve(image, filter)
    rw.replace(op, result)
    assert result.producer is not None
    return result.producer
