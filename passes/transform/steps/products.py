"""Steps that compute a convolution or a matrix product in another way."""

from __future__ import annotations

from pyopt.dialects import linalg
from pyopt.dialects.transform.extensions import products
from pyopt.ir import Operation
from pyopt.passes.transform.interpreter import Interpreter, Silenceable, for_each, or_fail, steps
from pyopt.transforms.linalg.img2col import img2col
from pyopt.transforms.linalg.transposing import transpose_filter, transpose_matmul
from pyopt.transforms.linalg.winograd.convolutions import by_winograd
from pyopt.transforms.linalg.winograd.tiles import decompose_winograd


@steps.on(products.Img2Col)
@for_each(linalg.Structured)
def copy_windows(step: products.Img2Col, run: Interpreter, op: Operation) -> object:
    return img2col(op, run.rw)


@steps.on(products.TransposeConv2D)
@for_each(linalg.Structured)
def transpose_conv2d(step: products.TransposeConv2D, run: Interpreter, op: Operation) -> object:
    return transpose_filter(op, run.rw)


@steps.on(products.TransposeMatmul)
@for_each(linalg.Structured)
def transpose_input(step: products.TransposeMatmul, run: Interpreter, op: Operation) -> object:
    new = transpose_matmul(op, run.rw, int(step.side == "rhs"))
    return or_fail(new, Silenceable(op, "not supported"))


@steps.on(products.WinogradConv2D)
@for_each(linalg.Structured)
def winograd_conv2d(step: products.WinogradConv2D, run: Interpreter, op: Operation) -> object:
    if not isinstance(op, linalg.Convolution) or op.name != "linalg.conv_2d_nhwc_fhwc":
        raise Silenceable(step, "this operation is not supported to convert to Winograd Conv2D")
    new = by_winograd(op, run.rw, step.fmr)
    return or_fail(new, Silenceable(step, "apply Winograd Conv2D failed"))


@steps.on(products.DecomposeWinograd)
@for_each()
def decompose(step: products.DecomposeWinograd, run: Interpreter, op: Operation) -> object:
    if not isinstance(op, linalg.WinogradTransform):
        message = "this operation is not supported to decompose into other operations"
        raise Silenceable(step, message).at(op, "target op")
    return decompose_winograd(op, run.rw)
