"""The passes that decompose, fold and reshape."""

from __future__ import annotations

from pyopt.dialects import arith, tosa
from pyopt.dialects.tosa.types import numbers
from pyopt.ir import ElementsAttr, Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily, patterns
from pyopt.transforms.tosa import constants, decompositions
from pyopt.transforms.tosa.inference import infer_shapes
from pyopt.transforms.tosa.transposes import reduce_transposes

rank_equalizers = PatternSet()
constant_importers = PatternSet()


class _OnFunctions(Pass):
    anchor = "func.func"


class TosaOptionalDecompositions(_OnFunctions, name="tosa-optional-decompositions"):
    """Write transposed convolutions, and depthwise ones of one pixel, with simpler ops."""

    display_name = "TosaOptionalDecompositionsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(
            op, decompositions.transposed_convolutions | decompositions.pointwise_convolutions
        )


class TosaLayerwiseConstantFold(_OnFunctions, name="tosa-layerwise-constant-fold"):
    """Compute the transposes, reciprocals and integer reductions of tosa constants."""

    display_name = "TosaLayerwiseConstantFoldPass"
    aggressive_reduce_constant: bool = option(
        default=False, help="Reduce a constant even if it has other uses."
    )

    def run(self, op: Operation) -> None:
        folders = constants.layerwise | patterns.only(tosa.Operator)
        if self.aggressive_reduce_constant:
            folders = folders | constants.shared_reductions
        apply_greedily(op, folders)


class TosaInferShapes(_OnFunctions, name="tosa-infer-shapes"):
    """Give the results of tosa ops the shapes that follow from their operands."""

    display_name = "TosaInferShapesPass"

    def run(self, op: Operation) -> None:
        infer_shapes(op.regions[0])


class TosaReduceTransposes(_OnFunctions, name="tosa-reduce-transposes"):
    """Move tosa transposes up through elementwise ops, to where they cancel."""

    def run(self, op: Operation) -> None:
        if op.regions[0].has_one_block:
            reduce_transposes(op.regions[0].entry)


class TosaMakeBroadcastable(_OnFunctions, name="tosa-make-broadcastable"):
    """Give the operands of each elementwise tosa op one rank."""

    display_name = "TosaMakeBroadcastablePass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, rank_equalizers)


@rank_equalizers.on(tosa.Elementwise)
def equalize_ranks(op: tosa.Elementwise, rw: Rewriter) -> Replacement:
    ranks = {value.type.rank for value in op.data}
    if len(ranks) == 1 or not all(value.type.has_rank for value in op.data):
        return None
    for index, value in enumerate(op.data):
        op.set_operand(index, tosa.with_rank(rw, value, max(ranks)))
    return op


class TosaArithConstantToTosaConst(_OnFunctions, name="tosa-arith-const-to-tosa-const"):
    """Turn each arith.constant of a tensor that tosa allows into a tosa.const."""

    display_name = "TosaArithConstantToTosaConstPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, constant_importers)


@constant_importers.on(arith.Constant)
def import_constant(op: arith.Constant, rw: Rewriter) -> Replacement:
    is_allowed = numbers.accepts(op.type)
    return tosa.Const(op.value) if is_allowed and isinstance(op.value, ElementsAttr) else None
