"""The ops on microscaling formats, in which each block of a row shares a power of two."""

from __future__ import annotations

from pyopt.define import attribute, operand, result
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.attributes import BLOCK_SIZE
from pyopt.dialects.tosa.checks import Shape, differ, known, shape_of, sizes
from pyopt.dialects.tosa.ops.base import KeepsShape, WithKeywords
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, Value

BLOCK_LENGTH = 32


class _BlockScaled(WithKeywords):
    block_size: str = attribute(BLOCK_SIZE, kw_only=True)

    def verify_cast(self, side: str, data: Value, scales: Value) -> None:
        source, target = self.operands[0], self.result
        if not checks.compatible(shape_of(source), shape_of(target)):
            raise self.error(
                f"require compatible shapes for input_data ('{source.type}') and output_data "
                f"('{target.type}')"
            )
        length = sizes(source, 1)[-1]
        if length != DYNAMIC and length % BLOCK_LENGTH:
            raise self.error(
                f"expect last dimension of input_data ({length}) to be divisible by block_size "
                f"({BLOCK_LENGTH})"
            )
        shape, blocks = data.type.shape, scales.type.shape
        if shape and blocks and not checks.compatible(shape[:-1], blocks[:-1]):
            raise self.error(
                f"require compatible shapes for {side}_data ('{data.type}') and {side}_scale "
                f"('{scales.type}') except for the last dimension"
            )
        if shape and blocks and differ(_block_count(shape[-1]), blocks[-1]):
            raise self.error(
                f"expect last dimension of {side}_scale ({blocks[-1]}) to be equal to last "
                f"dimension of {side}_data / block_size ({_block_count(shape[-1])})"
            )


def _block_count(length: int) -> int:
    return DYNAMIC if length == DYNAMIC else length // BLOCK_LENGTH


class CastFromBlockScaled(KeepsShape, _BlockScaled, name="tosa.cast_from_block_scaled"):
    """Multiplies each element by the scale of its block."""

    data: Value = operand(types.block_data, name="input_data")
    scales: Value = operand(types.block_scales, name="input_scale")
    result: Value = result(types.array, name="output_data")

    def verify_types(self) -> None:
        self.verify_cast("input", self.data, self.scales)


class CastToBlockScaled(_BlockScaled, name="tosa.cast_to_block_scaled"):
    """Chooses a scale for each block, and divides its elements by that."""

    input: Value = operand(types.array, name="input_data")
    data: Value = result(types.block_data, name="output_data", hint="output_data")
    scales: Value = result(types.block_scales, name="output_scale", hint="output_scale")

    def infer_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.input)
        return [shape, shape and [*shape[:-1], _block_count(shape[-1])]]

    def verify_types(self) -> None:
        self.verify_cast("output", self.data, self.scales)


class MatMulTBlockScaled(_BlockScaled, name="tosa.matmul_t_block_scaled"):
    """The products of a batch of matrices and of transposed ones, or of one such."""

    a_data: Value = operand(types.block_data3d)
    a_scale: Value = operand(types.block_scales3d)
    b_data: Value = operand(types.block_data3d)
    b_scale: Value = operand(types.block_scales3d)
    result: Value = result(types.array3d, name="output_data")

    def infer_shapes(self) -> Sequence[Shape]:
        a, a_scale, b, b_scale = (sizes(value, 3) for value in self.operands)
        batch = known(a[0], a_scale[0], *[size for size in (b[0], b_scale[0]) if size != 1])
        return [[batch, known(a[1], a_scale[1]), known(b[1], b_scale[1])]]

    def verify_types(self) -> None:
        checks.verify_same_elements(self, self.a_data.type, self.b_data.type, ("A_data", "B_data"))
        a, a_scale, b, b_scale = (sizes(value, 3) for value in self.operands)
        for name, what, due, size in (
            ("a_scale", "batch", a[0], a_scale[0]),
            ("a_scale", "height", a[1], a_scale[1]),
            ("b_data", "channels", a[2], b[2]),
            ("b_scale", "batch", b[0], b_scale[0]),
            ("b_scale", "width", b[1], b_scale[1]),
            ("b_scale", "C/block_size", a_scale[2], b_scale[2]),
        ):
            if differ(due, size):
                raise self.error(f"expected {what} of {name} to match size {due}, got {size}")
        n, d = known(a[0], a_scale[0]), known(b[0], b_scale[0])
        if d != 1 and differ(n, d):
            raise self.error(
                f"expect B matrix batch size to be broadcast compatible with A, got D={d} vs N={n}"
            )
        length, blocks = known(a[2], b[2]), known(a_scale[2], b_scale[2])
        if length != DYNAMIC and length % BLOCK_LENGTH:
            raise self.error(
                f"expect C to be a multiple of block size, got C={length}, "
                f"block_size={BLOCK_LENGTH}"
            )
        if differ(_block_count(length), blocks):
            raise self.error(
                f"expect scale operands dimension 2 to equal C/block_size ({length}/"
                f"{BLOCK_LENGTH}), got {blocks}"
            )
        [shape] = self.infer_shapes()
        if not checks.compatible(shape, shape_of(self.result)):
            raise self.error(
                f"expected output shape {checks.shape_text(self.type.shape)} to be compatible with "
                f"expected output shape {checks.shape_text(shape or ())}"
            )
