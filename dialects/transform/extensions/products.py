"""Steps that compute a convolution or a matrix product in another way."""

from __future__ import annotations

from pyopt.define import attribute, result
from pyopt.define.enums import Enum
from pyopt.dialects.linalg.ops.composites import WINOGRAD_ALGORITHM
from pyopt.dialects.transform.base import FUNCTIONAL, Rewrite
from pyopt.dialects.transform.extensions.forms import Reform
from pyopt.dialects.transform.types import op_handle
from pyopt.ir import I32, Value

_side = Enum("TransposeMatmulInput", "lhs rhs").as_integer(
    "Input to transpose when converting matmul ops to transposed variants", I32
)


class Img2Col(Rewrite, name="transform.structured.convert_conv2d_to_img2col"):
    """Turns a 2-D convolution into a matrix product with a copy of each of its windows."""

    windows: Value = result(op_handle, name="img2col_tensor")
    transformed: Value = result(op_handle)
    reports_lost_ops = True


class TransposeConv2D(Reform, name="transform.structured.transpose_conv2d"):
    """Turns a convolution with an FHWC filter into one with an HWCF filter."""


class TransposeMatmul(Reform, name="transform.structured.transpose_matmul"):
    """Makes a matrix product take one of its inputs transposed."""

    side: str = attribute(_side, name="inputToTranspose", default="lhs")
    syntax = f"$target (`<` $side^ `>`)? {FUNCTIONAL}"


class WinogradConv2D(Reform, name="transform.structured.winograd_conv2d"):
    """Turns a convolution into Winograd's transforms around a batch of matrix products."""

    fmr: str = attribute(WINOGRAD_ALGORITHM)


class DecomposeWinograd(Reform, name="transform.structured.decompose_winograd_op"):
    """Turns one of Winograd's transforms into loops around products with constant matrices."""
