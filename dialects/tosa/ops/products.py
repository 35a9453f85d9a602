"""Products of matrices, and Fourier transforms."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, result
from pyopt.dialects.quant.types import StoredType
from pyopt.dialects.tosa import checks, types
from pyopt.dialects.tosa.checks import Shape, differ, known, listed, shape_of, sizes
from pyopt.dialects.tosa.ops.base import Functional
from pyopt.dialects.tosa.types import stored_element
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, SAME_SHAPE, FloatType, Value


class MatMul(Functional, name="tosa.matmul"):
    """The products of a batch of matrices `a - a_zp` and `b - b_zp`."""

    a: Value = operand(types.array3d)
    b: Value = operand(types.array3d)
    a_zp: Value = operand(types.one_zero_point)
    b_zp: Value = operand(types.one_zero_point)
    result: Value = result(types.array3d, name="output")

    def infer_shapes(self) -> Sequence[Shape]:
        a, b = sizes(self.a, 3), sizes(self.b, 3)
        return [[known(a[0], b[0]), a[1], b[2]]]

    def verify(self) -> None:
        a, b = self.a.type.element_type, self.b.type.element_type
        if isinstance(a, StoredType) != isinstance(b, StoredType):
            raise self.error(
                f"expect operands to be both quantized or both not quantized, got '{a}' and '{b}'"
            )
        if isinstance(a, StoredType) and a.storage.width != stored_element(b).width:
            raise self.error(
                f"expect quantized operands to have same widths, got {a.storage.width} and "
                f"{stored_element(b).width}"
            )
        for name, data, point in (("a", a, self.a_zp), ("b", b, self.b_zp)):
            if stored_element(data) is not point.type.element_type:
                raise self.error(
                    f"expect input {name} and {name}_zp have the same element type, got "
                    f"'{stored_element(data)}' and '{point.type.element_type}'"
                )
        checks.verify_zero_points(self, a=self.a_zp, b=self.b_zp)


class Fourier(Functional):
    """The discrete Fourier transform of each of a batch of matrices."""

    real: Value = operand(types.array3d, name="input_real")
    output_real: Value = result(types.array3d, hint="output_real")
    output_imag: Value = result(types.array3d, hint="output_imag")

    def verify_types(self) -> None:
        element = self.type.element_type
        if any(type.element_type is not element for type in (*self.operand_types, *self.types)):
            raise self.error("requires the same element type for all operands and results")
        if not isinstance(element, FloatType):
            raise self.error("requires a floating point type")
        for name, size in zip(("height", "width"), self.real.type.shape[1:]):
            if size != DYNAMIC and size.bit_count() != 1:
                raise self.error(f"expected {name} to be a power of two, got {size}")


class FFT2D(Fourier, name="tosa.fft2d", traits=SAME_SHAPE):
    """Transforms complex numbers. The inverse is not scaled."""

    imag: Value = operand(types.array3d, name="input_imag")
    inverse: bool = attribute(attrs.boolean)
    local_bound: bool = optional_attribute(attrs.boolean, default=False)

    def infer_shapes(self) -> Sequence[Shape]:
        return [shape_of(self.real), shape_of(self.imag)]


class RFFT2D(Fourier, name="tosa.rfft2d"):
    """Transforms real numbers, and leaves out the columns that follow by symmetry."""

    local_bound: bool = optional_attribute(attrs.boolean, default=False)

    def infer_shapes(self) -> Sequence[Shape]:
        shape = shape_of(self.real)
        return [shape and [*shape[:2], DYNAMIC if shape[2] == DYNAMIC else shape[2] // 2 + 1]] * 2

    def verify_types(self) -> None:
        if not checks.compatible(*map(shape_of, self.results)):
            raise self.error(
                f"expected output shapes to match, got '{self.types[0]}', '{self.types[1]}'"
            )
        due, given = self.infer_shapes()[0], shape_of(self.result)
        if due is None or given is None:
            return
        if not checks.compatible(due[:2], given[:2]):
            raise self.error(
                "expected batch and height dimensions of input/output to match, got "
                f"input='{self.real.type}' output='{self.type}'"
            )
        if differ(due[2], given[2]):
            raise self.error(
                f"expected output width to be equal to input_width / 2 + 1, got {listed(given[2:])}"
            )
