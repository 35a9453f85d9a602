"""Steps that store the operands of an op tile by tile."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional_attribute, result, variadic
from pyopt.dialects.transform.base import FUNCTIONAL, Patterns, Rewrite, Step
from pyopt.dialects.transform.extensions.padding import is_permutation
from pyopt.dialects.transform.types import handle_to, op_handle
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, FREE, Value

_three = attrs.dense_i64_array.where("with exactly 3 elements", lambda sizes: len(sizes) == 3)
_none_or_three = attrs.dense_i64_array.where(
    "with 0 or 3 elements", lambda sizes: len(sizes) in (0, 3)
)


class Packing(Rewrite):
    sizes: Sequence[Value]
    static_sizes: Sequence[int]
    packed: Value = result(op_handle, name="packed_op")
    reports_lost_ops = True

    def verify(self) -> None:
        if self.static_sizes.count(DYNAMIC) != len(self.sizes):
            raise self.error("expected one operand for each dynamic size")


class Pack(Packing, name="transform.structured.pack"):
    """Gives each loop with a size other than 0 an inner one, over operands that are packed."""

    sizes: Sequence[Value] = variadic(op_handle, name="packed_sizes")
    static_sizes: Sequence[int] = attribute(
        attrs.dense_i64_array, name="static_packed_sizes", default=()
    )
    syntax = f"$target `packed_sizes` `=` custom<index_list>($sizes, $static_sizes) {FUNCTIONAL}"


class PackGreedily(Packing, name="transform.structured.pack_greedily"):
    """Finds the loops m, n and k of a matrix product in an op, and packs those."""

    sizes: Sequence[Value] = variadic(op_handle, name="matmul_packed_sizes")
    static_sizes: Sequence[int] = attribute(_three, name="static_matmul_packed_sizes", default=())
    multiples: Sequence[int] = attribute(
        _none_or_three, name="matmul_padded_sizes_next_multiple_of", default=()
    )
    places: Sequence[int] = attribute(_three, name="matmul_inner_dims_order", default=())
    syntax = f"""$target oilist(`matmul_packed_sizes` `=` custom<index_list>($sizes, $static_sizes)
        (`matmul_padded_sizes_next_multiple_of` `=` $multiples^)?
        `matmul_inner_dims_order` `=` $places) {FUNCTIONAL}"""

    def verify(self) -> None:
        if not is_permutation(self.places):
            raise self.error('"matmul_inner_dims_order" is not a valid permutation')
        if any(size and multiple for size, multiple in zip(self.static_sizes, self.multiples)):
            raise self.error(
                "at most one of the packed_size and the padded_sizes_next_multiple_of can be "
                "nonzero for the matmul strategy"
            )


class PackTranspose(Step, name="transform.structured.pack_transpose"):
    """Permutes the tiles of one packed operand, and the dimensions within them."""

    relayout: Value = operand(op_handle, name="target_pack_or_un_pack_op", effects=FREE)
    target: Value = operand(op_handle, name="target_linalg_op", effects=FREE)
    outer_perm: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    inner_perm: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    packed: Value = result(op_handle, name="packed_op")
    pack: Value = result(op_handle, name="pack_op")
    unpack: Value = result(op_handle, name="un_pack_op")
    syntax = f"""$relayout `with_compute_op` `(` $target `)` (`outer_perm` `=` $outer_perm^)?
        (`inner_perm` `=` $inner_perm^)? {FUNCTIONAL}"""
    reports_lost_ops = True

    def verify(self) -> None:
        for name, order in ("inner_perm", self.inner_perm), ("outer_perm", self.outer_perm):
            if not is_permutation(order):
                raise self.error(f'"{name}" is not a valid permutation')
        if not self.inner_perm and not self.outer_perm:
            raise self.error(' at least one of "inner_perm" or "outer_perm" must be specified')


class LowerPack(Step, name="transform.structured.lower_pack"):
    """Turns a linalg.pack into padding, a reshape and a transposition."""

    target: Value = operand(handle_to("linalg.pack"), effects=FREE)
    by_slices: bool = attribute(attrs.boolean, name="lowerPadLikeWithInsertSlice", default=True)
    pad: Value = result(handle_to("tensor.pad"), name="pad_op")
    expand: Value = result(handle_to("tensor.expand_shape"), name="expand_shape_op")
    transpose: Value = result(handle_to("linalg.transpose"), name="transpose_op")
    syntax = f"$target {FUNCTIONAL}"
    reports_lost_ops = True


class LowerUnPack(Step, name="transform.structured.lower_unpack"):
    """Turns a linalg.unpack into a transposition, a reshape and a slice."""

    target: Value = operand(handle_to("linalg.unpack"), effects=FREE)
    by_slices: bool = attribute(attrs.boolean, name="lowerUnpadLikeWithExtractSlice", default=True)
    empty: Value = result(handle_to("tensor.empty"), name="empty_op")
    transpose: Value = result(handle_to("linalg.transpose"), name="transpose_op")
    collapse: Value = result(handle_to("tensor.collapse_shape"), name="collapse_shape_op")
    extract: Value = result(handle_to("tensor.extract_slice"), name="extract_slice_op")
    syntax = f"$target {FUNCTIONAL}"
    reports_lost_ops = True


class DecomposePackUnPack(Patterns, name="transform.apply_patterns.linalg.decompose_pack_unpack"):
    """Turns the packing or unpacking of a single tile into a transposition and slices."""


class FoldIntoPack(Patterns, name="transform.apply_patterns.tensor.fold_into_pack_and_unpack"):
    """Makes padding, slices and transpositions a part of the packing beside them."""


class FoldIntoEmpty(Patterns, name="transform.apply_patterns.linalg.fold_pack_unpack_into_empty"):
    """Drops the packing and unpacking of empty tensors."""

    fold_single_use_only: bool = attribute(attrs.boolean, default=False)
