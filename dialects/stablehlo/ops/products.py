"""Products, convolutions, Fourier transforms and triangular matrices."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, result
from pyopt.dialects.stablehlo.attributes import (
    ConvolutionDimensions,
    DotAlgorithm,
    DotDimensions,
    fft_type,
    precisions,
    transposition,
)
from pyopt.dialects.stablehlo.ops.base import SIGNATURE, Preserving, Shaped, inexact, numbers, pairs
from pyopt.dialects.stablehlo.ops.elementwise import real_type
from pyopt.dialects.stablehlo.ops.reductions import Window
from pyopt.hints import Sequence
from pyopt.ir import ComplexType, Value


class Product(Shaped):
    lhs: Value = operand(numbers)
    rhs: Value = operand(numbers)
    precision_config: Sequence[str] | None = optional_attribute(precisions)
    result: Value = result(numbers)


class Contraction(Product):
    """The result has the batch dimensions, then the rest of `lhs`, and then the rest of `rhs`."""

    @property
    def roles(self) -> DotDimensions:
        raise NotImplementedError

    def result_shape(self) -> Sequence[int]:
        dims, lhs, rhs = self.roles, self.lhs.type.shape, self.rhs.type.shape
        left, right = [*dims.lhs_batch, *dims.lhs_summed], [*dims.rhs_batch, *dims.rhs_summed]
        self.require_dims(left, len(lhs), "dimensions of lhs")
        self.require_dims(right, len(rhs), "dimensions of rhs")
        self.require(
            len(dims.lhs_batch) == len(dims.rhs_batch)
            and [lhs[dim] for dim in left] == [rhs[dim] for dim in right],
            "batching and contracting dimensions of equal sizes",
        )
        return [
            *[lhs[dim] for dim in dims.lhs_batch],
            *[size for dim, size in enumerate(lhs) if dim not in left],
            *[size for dim, size in enumerate(rhs) if dim not in right],
        ]


class Dot(Contraction, name="stablehlo.dot"):
    """The product of vectors or matrices."""

    @property
    def roles(self) -> DotDimensions:
        return DotDimensions((), (), [self.lhs.type.rank - 1], [0])


class DotGeneral(Contraction, name="stablehlo.dot_general"):
    """Sums of products along any dimensions."""

    dims: DotDimensions = attribute(
        DotDimensions.constraint("dimensions of a product"),
        name="dot_dimension_numbers",
        kw_only=True,
    )
    algorithm: DotAlgorithm | None = optional_attribute(DotAlgorithm.constraint("algorithm"))

    @property
    def roles(self) -> DotDimensions:
        return self.dims


class Convolution(Product, name="stablehlo.convolution"):
    """The product of a kernel with each window of `lhs`, in groups of features or of the batch."""

    window_strides: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    padding: Sequence[tuple[int, int]] | None = optional_attribute(pairs)
    lhs_dilation: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    rhs_dilation: Sequence[int] | None = optional_attribute(attrs.dense_i64_array)
    window_reversal: Sequence[int] | None = optional_attribute(attrs.dense_bool_array)
    dims: ConvolutionDimensions = attribute(
        ConvolutionDimensions.constraint("dimensions of a convolution"),
        name="dimension_numbers",
        kw_only=True,
    )
    feature_group_count: int = attribute(attrs.at_least(attrs.i64, 1), kw_only=True)
    batch_group_count: int = attribute(attrs.at_least(attrs.i64, 1), kw_only=True)

    @property
    def window(self) -> Window:
        kernel = dict(zip(self.dims.kernel, self.rhs.type.shape))
        sizes = [kernel[axis] for axis in range(len(kernel) - 2)]
        dilations = self.lhs_dilation, self.rhs_dilation
        return Window(sizes, self.window_strides, self.padding, *dilations)

    def result_shape(self) -> Sequence[int]:
        dims, features, batches = self.dims, self.feature_group_count, self.batch_group_count
        self.require_count(len(dims.input), lhs=self.lhs.type.shape, rhs=self.rhs.type.shape)
        lhs, rhs = dict(zip(dims.input, self.lhs.type.shape)), self.rhs.type.shape
        inputs, outputs = rhs[dims.kernel.index("i")], rhs[dims.kernel.index("o")]
        self.require(lhs["f"] == inputs * features, f"{inputs * features} input features")
        self.require(
            1 in (features, batches) and not (lhs["b"] % batches or outputs % (features * batches)),
            "one kind of groups, which divide the batch and the output features evenly",
        )
        spatial = [lhs[axis] for axis in range(len(lhs) - 2)]
        self.require_count(len(spatial), window_reversal=self.window_reversal or spatial)
        sizes: dict[str | int, int] = {"b": lhs["b"] // batches, "f": outputs}
        sizes.update(enumerate(self.window.positions(self, spatial)))
        return [sizes[role] for role in dims.output]


class Fft(Shaped, name="stablehlo.fft"):
    """The discrete Fourier transform of the last dimensions, or its inverse."""

    input: Value = operand(inexact, name="operand")
    kind: str = attribute(fft_type, name="fft_type")
    lengths: Sequence[int] = attribute(attrs.dense_i64_array, name="fft_length")
    result: Value = result(inexact)
    syntax = "$input `,` `type` `=` $kind `,` `length` `=` $lengths" + SIGNATURE

    def result_shape(self) -> Sequence[int]:
        shape, lengths, real = self.input.type.shape, self.lengths, real_type(self.type)
        self.require(0 < len(lengths) <= len(shape), "from one length to one for each dimension")
        due = [real if self.kind == kind else ComplexType(real) for kind in ("RFFT", "IRFFT")]
        self.require_types([self.input.type.element_type, self.type.element_type], due, "elements")
        whole = (*shape[: -len(lengths)], *lengths)
        half = (*whole[:-1], whole[-1] and whole[-1] // 2 + 1)
        self.require(shape == (half if self.kind == "IRFFT" else whole), "an operand of its length")
        return half if self.kind == "RFFT" else whole


class Triangular(Preserving):
    a: Value = operand(inexact)
    result: Value = result(inexact)

    def square_shape(self) -> Sequence[int]:
        shape = self.a.type.shape
        self.require(len(shape) > 1 and shape[-1] == shape[-2], "square matrices")
        return shape


class Cholesky(Triangular, name="stablehlo.cholesky"):
    """The triangular matrices whose products with their own adjoints are `a`."""

    lower: bool = optional_attribute(attrs.boolean, default=False)
    syntax = (
        "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<unary_types>(type($a), type($result))"
    )

    def result_shape(self) -> Sequence[int]:
        return self.square_shape()


class TriangularSolve(Triangular, name="stablehlo.triangular_solve"):
    """Solves a * x = b, or x * a = b, for a triangle of `a`."""

    b: Value = operand(inexact)
    left_side: bool = attribute(attrs.boolean)
    lower: bool = attribute(attrs.boolean)
    unit_diagonal: bool = attribute(attrs.boolean)
    transpose_a: str = attribute(transposition)

    def result_shape(self) -> Sequence[int]:
        a, b = self.square_shape(), self.b.type.shape
        self.require_same_elements(self.a, self.b)
        fits = len(a) == len(b) and a[:-2] == b[:-2] and a[-1] == b[-2 if self.left_side else -1]
        self.require(fits, "matrices that can be multiplied")
        return b
