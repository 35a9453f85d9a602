"""The passes that each lower a part of tosa."""

from __future__ import annotations

from pyopt.dialects import arith, tosa
from pyopt.hints import Iterator
from pyopt.ir import Operation
from pyopt.passes.convert.tosa import (
    control,
    elementwise,
    indexing,
    layout,
    products,
    reductions,
    resize,
    scaling,
    windows,
)
from pyopt.passes.convert.tosa.common import Choices, Signless
from pyopt.pipeline import CompositePass, Pass, Pipeline, create_pass, option
from pyopt.rewrite import Converter, PatternSet, Replacement, Target, convert

constants = PatternSet()
to_named = products.lowerings | windows.lowerings
to_generics = (
    elementwise.lowerings
    | reductions.lowerings
    | indexing.lowerings
    | resize.lowerings
    | scaling.to_linalg
)


@constants.on(tosa.Const)
def lower_constant(op: tosa.Const, new: Converter) -> Replacement:
    return arith.Constant(op.values) if op.values.type is op.type else None


def _all_but(*illegal: type[Operation] | str) -> Target:
    return Target().legal(Operation).illegal(*illegal)


class TosaToLinalgNamed(Pass, name="tosa-to-linalg-named"):
    """Lower tosa's convolutions, poolings, products and transposes to named linalg ops."""

    anchor = "function"
    prefer_conv2d_kernel_layout_hwcf: bool = option(
        default=False, help="Transpose the weights of a convolution so that its filters come last."
    )

    def run(self, op: Operation) -> None:
        target = _all_but(tosa.Sliding, tosa.MatMul, tosa.Transpose)
        choices = Choices(filters_last=self.prefer_conv2d_kernel_layout_hwcf)
        convert(op, to_named, target, Signless(), full=True, options=choices)


class TosaToLinalg(Pass, name="tosa-to-linalg"):
    """Lower the tosa ops that compute elements, but for the named ones, to linalg."""

    anchor = "function"
    aggressive_reduce_constant: bool = option(default=False, help="Has no effect, as in MLIR.")
    disable_tosa_decompositions: bool = option(default=False, help="Has no effect, as in MLIR.")

    def run(self, op: Operation) -> None:
        target = _all_but("tosa").legal(tosa.ApplyScale, tosa.Const, tosa.ShapeOperator)
        target.legal(tosa.Concat, tosa.Pad, tosa.Reshape, tosa.Slice, tosa.Scatter)
        target.legal(tosa.ControlFlow, tosa.Yield, tosa.VariableAccess)
        convert(op, to_generics, target, Signless(), full=True, options=Choices())


class TosaToArith(Pass, name="tosa-to-arith"):
    """Lower tosa.const, and perhaps tosa.apply_scale, to arith."""

    display_name = "TosaToArithPass"
    include_apply_rescale: bool = option(default=False, help="Lower tosa.apply_scale too.")
    use_32_bit: bool = option(default=False, help="Lower it without 64-bit integers if possible.")

    def run(self, op: Operation) -> None:
        patterns, target = constants, Target().legal("arith").illegal(tosa.Const)
        if self.include_apply_rescale:
            patterns = patterns | scaling.to_arith
            target.illegal(tosa.ApplyScale)
            if self.use_32_bit:
                patterns = patterns | scaling.to_narrow_arith
        convert(op, patterns, target)


class TosaToTensor(Pass, name="tosa-to-tensor"):
    """Lower tosa.concat, pad, reshape and slice to the tensor dialect."""

    display_name = "TosaToTensorPass"

    def run(self, op: Operation) -> None:
        target = Target().legal("arith", "tensor")
        target.illegal(tosa.Concat, tosa.Pad, tosa.Reshape, tosa.Slice)
        convert(op, layout.lowerings, target, Signless())


class TosaToSCF(Pass, name="tosa-to-scf"):
    """Lower tosa.cond_if, while_loop and scatter to scf."""

    display_name = "TosaToSCFPass"

    def run(self, op: Operation) -> None:
        convert(op, control.to_scf, _all_but(tosa.ControlFlow, tosa.Scatter))


class TosaToMLProgram(Pass, name="tosa-to-mlprogram"):
    """Lower tosa's variables to the globals of ml_program."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        convert(op, control.to_ml_program, _all_but(tosa.Variable, tosa.VariableAccess))


class TosaToLinalgPipeline(CompositePass, name="tosa-to-linalg-pipeline"):
    """Decompose, simplify and validate tosa, and lower what computes elements to linalg."""

    def expand(self) -> Iterator[Pass | Pipeline]:
        for flag in (
            "tosa-optional-decompositions",
            "canonicalize",
            "tosa-infer-shapes",
            "tosa-make-broadcastable",
            "tosa-to-linalg-named",
            "canonicalize",
            "tosa-layerwise-constant-fold",
            "tosa-make-broadcastable",
        ):
            yield Pipeline("func.func", [create_pass(flag)])
        yield create_pass("tosa-validate")
        yield Pipeline("func.func", [TosaToLinalg()])
