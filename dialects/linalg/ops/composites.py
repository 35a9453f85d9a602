"""Ops that stand for several loop nests: softmax, and the transforms of a Winograd convolution."""

from __future__ import annotations

from pyopt.define import TypeConstraint, attribute, attrs, operand, result, results
from pyopt.define.enums import Enum
from pyopt.define.types import any_shaped, ranked_tensor
from pyopt.dialects import arith
from pyopt.dialects.tensor.arrays import size_of
from pyopt.hints import TYPE_CHECKING, ClassVar, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import DYNAMIC, I32, READ, WRITE, Effect, MemRefType, TensorType, Value
from pyopt.ir.invariants import shapes_are_compatible

if TYPE_CHECKING:
    from pyopt.rewrite import Builder


class Softmax(DestinationStyle, ReifiesShapes, name="linalg.softmax"):
    """Exponentiates its input, and scales it to sum to 1 along `dimension`."""

    input: Value = operand(any_shaped)
    output: Value = operand(any_shaped)
    dimension: int = attribute(attrs.i64)
    result_tensors: Sequence[Value] = results(ranked_tensor, name="result")
    init_field = "output"
    syntax = """attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
        `outs` `(` $output `:` type($output) `)` (`->` type($result_tensors)^)?"""

    def effects(self) -> list[Effect]:
        accesses = [(READ, self.input), (READ, self.output), (WRITE, self.output)]
        return [Effect(kind, v) for kind, v in accesses if isinstance(v.type, MemRefType)]

    def reify_shapes(self, b: Builder) -> Sequence[Sequence[Mixed]]:
        return [
            [
                arith.value_of(b, size_of(b, self.input, dim)) if size == DYNAMIC else size
                for dim, size in enumerate(self.output.type.shape)
            ]
        ]

    def verify(self) -> None:
        input, output = self.input.type, self.output.type
        if input.element_type is not output.element_type:
            raise self.error("failed to verify that input and output have same element type")
        if not shapes_are_compatible([input, output]):
            raise self.error("incompatible output shape")
        if not 0 <= self.dimension < len(input.shape):
            raise self.error("incorrect dimension specified")


def _tensor_of_rank(rank: int) -> TypeConstraint:
    summary = f"{rank}D tensor of any type values"
    return TypeConstraint(summary, lambda type: type.rank == rank, TensorType)


_4D, _6D = _tensor_of_rank(4), _tensor_of_rank(6)
WINOGRAD_ALGORITHM = Enum("WinogradConv2DFmr", "F_2_3 F_4_3 F_2_5").as_integer("fmr", I32)


class WinogradTransform(DestinationStyle):
    """A step of the algorithm F(m, r), which convolves tiles of m outputs with a filter of r."""

    init_field = "output"
    syntax = """attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)`
        `outs` `(` $output `:` type($output) `)` `->` type($result)"""
    input_name: ClassVar[str]

    @property
    def m_and_r(self) -> tuple[int, int]:
        _, m, r = str(WINOGRAD_ALGORITHM.to_value(self.attr_table["fmr"])).split("_")
        return int(m), int(r)

    def expected_shape(self, shape: Sequence[int], m: int, r: int) -> list[int]:
        """The shape of the output, given the input's."""
        raise NotImplementedError

    def verify(self) -> None:
        input, output = self.operand_types
        if input.element_type is not output.element_type:
            raise self.error(
                f"failed to verify that all of {{{self.input_name}, output}} have same element type"
            )
        shape = self.expected_shape(input.shape, *self.m_and_r)
        if not shapes_are_compatible([TensorType(shape, output.element_type), output]):
            raise self.error("the output shape is not expected")


class WinogradFilterTransform(WinogradTransform, name="linalg.winograd_filter_transform"):
    input: Value = operand(_4D)
    output: Value = operand(_4D)
    fmr: str = attribute(WINOGRAD_ALGORITHM)
    result: Value = result(_4D)
    input_name = "filter"

    def expected_shape(self, shape: Sequence[int], m: int, r: int) -> list[int]:
        filters, height, width, channels = shape
        for side, size in ("height", height), ("width", width):
            if size not in (r, 1):
                raise self.error(f"expect filter {side} either equals to r or 1")
        if height == width == 1:
            raise self.error("expect either filter height or width equals to r")
        return [*[1 if size == 1 else m + r - 1 for size in (height, width)], channels, filters]


class WinogradInputTransform(WinogradTransform, name="linalg.winograd_input_transform"):
    input: Value = operand(_4D)
    output: Value = operand(_6D)
    fmr: str = attribute(WINOGRAD_ALGORITHM)
    result: Value = result(_6D)
    input_name = "input"

    def expected_shape(self, shape: Sequence[int], m: int, r: int) -> list[int]:
        batch, *sides, channels = shape
        tiles, counts = [], []
        for size, tile in zip(sides, self.output.type.shape):
            is_tiled = size == DYNAMIC or tile != 1
            tiles.append(m + r - 1 if is_tiled else 1)
            counts.append(max(size - r + 1, 0) // m if is_tiled and size != DYNAMIC else size)
        return [*tiles, *counts, batch, channels]


class WinogradOutputTransform(WinogradTransform, name="linalg.winograd_output_transform"):
    input: Value = operand(_6D)
    output: Value = operand(_4D)
    fmr: str = attribute(WINOGRAD_ALGORITHM)
    result: Value = result(_4D)
    input_name = "value"

    def expected_shape(self, shape: Sequence[int], m: int, r: int) -> list[int]:
        sides = []
        for side, tile, count in zip(("height", "width"), shape, shape[2:]):
            if DYNAMIC in (tile, count):
                sides.append(DYNAMIC)
            elif tile in (1, m + r - 1):
                sides.append(count if tile == 1 else count * m)
            else:
                raise self.error(f"expect input {side} equals to input tile size")
        return [shape[4], *sides, shape[5]]
