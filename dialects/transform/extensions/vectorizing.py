"""Steps that turn linalg and tensor ops into vector ops, and take those out of loops."""

from __future__ import annotations

from pyopt.define import attrs, flag, operand, optional_attribute, result, variadic
from pyopt.dialects.transform.base import Patterns, Rewrite, Step
from pyopt.dialects.transform.types import op_handle, op_or_param_handle
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, FREE, Value


class Vectorize(Step, name="transform.structured.vectorize"):
    """Replaces ops by vector ops, which are masked where the sizes given exceed the op's own."""

    target: Value = operand(op_handle, effects=FREE)
    vector_sizes: Sequence[Value] = variadic(op_or_param_handle)
    static_vector_sizes: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    vectorize_nd_extract: bool = flag()
    assume_dynamic_dims_match_vec_sizes: bool = flag()
    create_named_contraction: bool = flag()
    scalable_sizes: Sequence[bool] = optional_attribute(attrs.dense_bool_array, default=())
    syntax = """$target oilist(`vector_sizes`
        custom<scalable_sizes>($vector_sizes, $static_vector_sizes, $scalable_sizes))
        attr-dict `:` type($target) (`,` type($vector_sizes)^)?"""
    reports_lost_ops = True

    def verify(self) -> None:
        if len(self.static_vector_sizes) != len(self.scalable_sizes):
            raise self.error(
                f"expected same number of vector sizes ({len(self.static_vector_sizes)}) and "
                f"scalable sizes ({len(self.scalable_sizes)})"
            )
        if self.static_vector_sizes.count(DYNAMIC) != len(self.vector_sizes):
            raise self.error("expected one operand for each dynamic size")


class RewriteInside(Rewrite):
    transformed: Value = result(op_handle)
    reports_lost_ops = True


class VectorizeChildren(
    RewriteInside, name="transform.structured.vectorize_children_and_apply_patterns"
):
    """Vectorises every op of static shape inside an op, and simplifies what comes of that."""

    fold_type_extensions_into_contract: bool = flag()
    vectorize_padding: bool = flag()
    vectorize_nd_extract: bool = flag()
    flatten_1d_depthwise_conv: bool = flag()
    disable_multi_reduction_to_contract_patterns: bool = flag()
    disable_transfer_permutation_map_lowering_patterns: bool = flag()


class HoistTransfers(RewriteInside, name="transform.structured.hoist_redundant_vector_transfers"):
    """Makes loops carry the vectors that each iteration reads from and writes to one place."""

    verify_non_zero_trip: bool = flag()


class HoistBroadcasts(RewriteInside, name="transform.structured.hoist_redundant_vector_broadcasts"):
    """Makes loops carry what each iteration extracts from a vector and broadcasts back."""


class PadVectorization(Patterns, name="transform.apply_patterns.linalg.pad_vectorization"):
    """Merges a tensor.pad into the transfers and insertions that use it."""
