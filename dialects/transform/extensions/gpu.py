"""Steps that give loops to the blocks and threads of a GPU."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, optional_attribute, result
from pyopt.dialects.transform.base import FUNCTIONAL, Patterns, Rewrite
from pyopt.dialects.transform.types import op_handle
from pyopt.hints import Sequence
from pyopt.ir import Value


class MapForallToBlocks(Rewrite, name="transform.gpu.map_forall_to_blocks"):
    """Gives the outermost scf.forall to the blocks of a launch, which it may have to make."""

    grid_dims: Sequence[int] = optional_attribute(attrs.dense_i64_array, default=())
    generate_gpu_launch: bool = flag()
    result: Value = result(op_handle)
    syntax = f"""$target (`generate_gpu_launch` $generate_gpu_launch^)?
        (`grid_dims` `=` $grid_dims^)? {FUNCTIONAL}"""

    def verify(self) -> None:
        if len(self.grid_dims) not in (0, 3):
            raise self.error("transform requires empty or size-3 grid_dims")


class MapForallsToThreads(Rewrite, name="transform.gpu.map_nested_forall_to_threads"):
    """Gives each scf.forall in a launch to threads or warps, by default with a barrier after it."""

    block_dims: Sequence[int] = attribute(attrs.dense_i64_array, default=())
    sync_after_distribute: bool = attribute(attrs.boolean, default=True)
    warp_size: int = attribute(attrs.i64, default=32)
    result: Value = result(op_handle)
    syntax = f"""$target `block_dims` `=` $block_dims
        (`sync_after_distribute` `=` $sync_after_distribute^)? (`warp_size` `=` $warp_size^)?
        {FUNCTIONAL}"""


class MapCopyToThreads(Rewrite, name="transform.structured.gpu.map_copy_to_threads"):
    """Tiles a linalg.copy or tensor.pad so that neighbouring threads move neighbouring vectors."""

    total_num_threads: int = attribute(attrs.i64)
    desired_bit_alignment: int = attribute(attrs.i64)
    forall_op: Value = result(op_handle, hint="forall_op")
    tiled_op: Value = result(op_handle, hint="tiled_op")
    syntax = f"""$target `total_num_threads` `=` $total_num_threads
        `desired_bit_alignment` `=` $desired_bit_alignment {FUNCTIONAL}"""


class EliminateBarriers(Patterns, name="transform.apply_patterns.gpu.eliminate_barriers"):
    """As --gpu-eliminate-barriers."""
