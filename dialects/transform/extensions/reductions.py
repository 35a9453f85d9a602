"""Steps that turn a reduction into several partial ones, and one that combines them."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, optional_attribute, result, results
from pyopt.dialects.scf.ops.parallel import device_mapping
from pyopt.dialects.transform.base import FUNCTIONAL
from pyopt.dialects.transform.extensions.tiling import Tiling
from pyopt.dialects.transform.types import op_handle
from pyopt.hints import Sequence
from pyopt.ir import ArrayAttr, Value


class SplitReduction(Tiling, name="transform.structured.split_reduction"):
    """Splits the one reduction loop of an op in two, of which one becomes parallel."""

    split_factor: int = attribute(attrs.i64, default=0)
    insert_split_dimension: int = attribute(attrs.i64, default=0)
    inner_parallel: bool = flag()
    use_scaling_algorithm: bool = flag()
    use_alloc: bool = flag()
    allocation: Value = result(op_handle, name="init_or_alloc_op")
    fill: Value = result(op_handle, name="fill_op")
    partial: Value = result(op_handle, name="split_linalg_op")
    combining: Value = result(op_handle, name="combining_linalg_op")


class TileReduction(Tiling):
    reduction_dims: Sequence[int] = attribute(attrs.i64_array, default=())
    fills: Sequence[Value] = results(op_handle, name="fill_op")
    partial: Value = result(op_handle, name="split_op")
    combining: Value = result(op_handle, name="combining_op")


class TileReductionUsingFor(TileReduction, name="transform.structured.tile_reduction_using_for"):
    """Accumulates tile onto tile in an scf.for, and reduces the one that is left."""

    tile_sizes: Sequence[int] = attribute(attrs.i64_array, default=())
    loop: Value = result(op_handle, name="for_op")
    syntax = f"""$target (`reduction_dims` `=` $reduction_dims^)? `by` `tile_sizes` `=` $tile_sizes
        {FUNCTIONAL}"""


class TileReductionUsingForall(
    TileReduction, name="transform.structured.tile_reduction_using_forall"
):
    """Reduces each tile in an iteration of an scf.forall, and then their results."""

    num_threads: Sequence[int] = attribute(attrs.dense_i64_array, default=())
    tile_sizes: Sequence[int] = attribute(attrs.dense_i64_array, default=())
    mapping: ArrayAttr | None = optional_attribute(device_mapping)
    loop: Value = result(op_handle, name="forall_op")
    syntax = f"""$target (`reduction_dims` `=` $reduction_dims^)? `by`
        (`num_threads` `=` $num_threads^)? (`tile_sizes` `=` $tile_sizes^)?
        (`mapping` `=` $mapping^)? {FUNCTIONAL}"""
