"""Steps and patterns on tensors."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, result
from pyopt.dialects.transform.base import Patterns, Rewrite, TypeConverterOp
from pyopt.dialects.transform.types import op_handle
from pyopt.ir import Value


class MakeLoopIndependent(Rewrite, name="transform.tensor.make_loop_independent"):
    """Makes a tensor.pad or tensor.empty as large as any iteration of the loops around it needs."""

    num_loops: int = attribute(attrs.i64)
    transformed: Value = result(op_handle)


class ShapeCasts(TypeConverterOp, name="transform.type_conversion.tensor.cast_shape_dynamic_dims"):
    """Bridges tensor types with tensor.cast, by default only if no size is asserted by it."""

    ignore_dynamic_info: bool = flag()
    syntax = "(`ignore_dynamic_info` $ignore_dynamic_info^)? attr-dict"


class DecomposeConcat(Patterns, name="transform.apply_patterns.tensor.decompose_concat"):
    """Turns a concatenation into insertions."""


class DropRankExpansion(
    Patterns, name="transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion"
):
    """Merges an insertion that adds dimensions with an extraction that drops them."""


class FoldEmpty(Patterns, name="transform.apply_patterns.tensor.fold_tensor_empty"):
    """Turns slices, reshapes and concatenations of empty tensors into empty tensors."""

    fold_single_use_only: bool = attribute(attrs.boolean, default=False)


class FoldSubsets(Patterns, name="transform.apply_patterns.tensor.fold_tensor_subset_ops"):
    """Merges slices into the transfers and slices beside them."""


class FoldSubsetsIntoTransfers(
    Patterns, name="transform.apply_patterns.tensor.fold_tensor_subset_ops_into_vector_transfers"
):
    """Merges slices into the transfers beside them."""


class MergeSlices(
    Patterns, name="transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice"
):
    """Merges two extractions, or two insertions, into one."""


class FoldReshapes(Patterns, name="transform.apply_patterns.tensor.reassociative_reshape_folding"):
    """Merges reshapes that only add or drop sizes of 1 into the slices beside them."""


class BubbleUpSlices(Patterns, name="transform.apply_patterns.tensor.bubble_up_extract_slice"):
    """Takes a slice before a reshape instead of after it."""


class RewriteAsConstant(Patterns, name="transform.apply_patterns.tensor.rewrite_as_constant"):
    """Evaluates a tensor.generate or tensor.pad of constants."""

    aggressive: bool = flag()
    syntax = "(`aggressive` $aggressive^)? attr-dict"
