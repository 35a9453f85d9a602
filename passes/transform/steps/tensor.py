"""Steps and patterns on tensors."""

from __future__ import annotations

from pyopt.dialects import scf, tensor
from pyopt.dialects.transform.extensions import tensor as ops
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import Operation, Type, Value
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Silenceable,
    for_each,
    or_fail,
    pattern_sets,
    stands_for,
    steps,
    type_converters,
)
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, TypeConverter
from pyopt.transforms.scf.independence import make_independent
from pyopt.transforms.tensor import creation, slices
from pyopt.transforms.tensor.bubbling import slices_first
from pyopt.transforms.tensor.subsets import merge_insertions, subset_folds


@steps.on(ops.MakeLoopIndependent)
@for_each()
def independent_tensor(step: ops.MakeLoopIndependent, run: Interpreter, op: Operation) -> Operation:
    return independent(step, run, op, step.num_loops, isinstance(op, tensor.Pad | tensor.Empty))


def independent(
    step: Operation, run: Interpreter, op: Operation, depth: int, is_supported: bool
) -> Operation:
    loops = [loop for loop in op.ancestors if isinstance(loop, scf.For)]
    if len(loops) < depth:
        message = f"could not find {len(loops)}-th enclosing loop"
        raise Silenceable(step, message).at(op, "target op")
    if not is_supported:
        raise Silenceable(step, "unsupported target op").at(op, "target op")
    error = Silenceable(step, "could not make target op loop-independent").at(op, "target op")
    return or_fail(make_independent(op, loops[: max(depth, 0)], run.rw), error)


class ShapeCasts(TypeConverter):
    def __init__(self, may_assert_sizes: bool) -> None:
        super().__init__()
        self.may_assert_sizes = may_assert_sizes

    def materialize_source(self, b: Builder, type: Type, inputs: list[Value]) -> Value | None:
        if self.may_assert_sizes or tensor.preserves_static_information(type, inputs[0].type):
            return self.materialize_target(b, type, inputs, type)
        return None

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value | None:
        if len(inputs) != 1 or not tensor.Cast.can_cast(inputs[0].type, type):
            return None
        return b.emit(tensor.Cast(inputs[0], type=type))


@type_converters.on(ops.ShapeCasts)
def shape_casts(op: ops.ShapeCasts) -> TypeConverter:
    return ShapeCasts(op.ignore_dynamic_info)


@pattern_sets.on(ops.DecomposeConcat)
def decompose_concat(op: Operation) -> PatternSet:
    chosen = PatternSet()
    chosen.add(tensor.Concat, creation.decompose_concat)
    return chosen


@pattern_sets.on(ops.FoldEmpty)
def fold_empty(step: ops.FoldEmpty) -> PatternSet:
    chosen = PatternSet()

    @chosen.on(*creation.MADE_OF_PARTS)
    def stay_empty(op: ReifiesShapes, rw: Rewriter) -> Replacement:
        is_shared = not isinstance(op, tensor.Concat) and not op.operands[0].has_one_use
        return None if step.fold_single_use_only and is_shared else creation.stay_empty(op, rw)

    return chosen


@pattern_sets.on(ops.FoldSubsetsIntoTransfers)
def fold_subsets_into_transfers(op: Operation) -> PatternSet:
    return subset_folds.where(lambda pattern: pattern is not merge_insertions)


@pattern_sets.on(ops.RewriteAsConstant)
def rewrite_as_constant(step: ops.RewriteAsConstant) -> PatternSet:
    chosen = PatternSet()
    chosen.add(tensor.Generate, creation.evaluate_generate)

    @chosen.on(tensor.Pad)
    def evaluate_pad(op: tensor.Pad, rw: Rewriter) -> Replacement:
        return creation.evaluate_pad(op, rw) if step.aggressive or op.source.has_one_use else None

    return chosen


stands_for(ops.DropRankExpansion, slices.rank_expansion_drops)
stands_for(ops.FoldSubsets, subset_folds)
stands_for(ops.MergeSlices, slices.slice_merges)
stands_for(ops.FoldReshapes, slices.reshape_folds)
stands_for(ops.BubbleUpSlices, slices_first)
