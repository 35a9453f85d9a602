"""The ops that tell a thread where it is."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, optional_attribute, result
from pyopt.define.enums import Enum
from pyopt.define.types import index
from pyopt.dialects.gpu.attributes import AXES
from pyopt.hints import Sequence
from pyopt.ir import PURE, Value, pure

_DIMENSION = Enum("::mlir::gpu::Dimension", "x y z").as_attribute(
    "gpu.dim", "a dimension, either 'x', 'y', or 'z'", "$value"
)


class AxisQuery(Op, traits=PURE):
    """An id or a size along one axis. `upper_bound` is a promise about the size."""

    dimension: str = attribute(_DIMENSION)
    upper_bound: int | None = optional_attribute(attrs.index)
    result: Value = result(index)
    syntax = "$dimension (`upper_bound` $upper_bound^)? attr-dict"

    @property
    def axis(self) -> int:
        return AXES.index(self.dimension)

    @pure
    def result_names(self) -> Sequence[str | None]:
        return [f"{self.name.removeprefix('gpu.')}_{self.dimension}"]


class ThreadId(AxisQuery, name="gpu.thread_id"):
    """The place of the thread in its block."""


class BlockDim(AxisQuery, name="gpu.block_dim"):
    """The number of threads in a block."""


class BlockId(AxisQuery, name="gpu.block_id"):
    """The place of the block in the grid."""


class GridDim(AxisQuery, name="gpu.grid_dim"):
    """The number of blocks in the grid."""


class GlobalId(AxisQuery, name="gpu.global_id"):
    """The place of the thread in the grid."""


class ClusterId(AxisQuery, name="gpu.cluster_id"):
    """The place of the cluster in the grid."""


class ClusterDim(AxisQuery, name="gpu.cluster_dim"):
    """The number of clusters in the grid."""


class ClusterBlockId(AxisQuery, name="gpu.cluster_block_id"):
    """The place of the block in its cluster."""


class ClusterDimBlocks(AxisQuery, name="gpu.cluster_dim_blocks"):
    """The number of blocks in a cluster."""


class SubgroupQuery(Op, traits=PURE):
    """An id or a size that concerns subgroups, which NVIDIA calls warps."""

    upper_bound: int | None = optional_attribute(attrs.index)
    result: Value = result(index)
    syntax = "(`upper_bound` $upper_bound^)? attr-dict `:` type($result)"


class LaneId(SubgroupQuery, name="gpu.lane_id"):
    """The place of the thread in its subgroup."""

    syntax = "(`upper_bound` $upper_bound^)? attr-dict"


class SubgroupId(SubgroupQuery, name="gpu.subgroup_id"):
    """The place of the subgroup in its block."""


class NumSubgroups(SubgroupQuery, name="gpu.num_subgroups"):
    """The number of subgroups in a block."""


class SubgroupSize(SubgroupQuery, name="gpu.subgroup_size"):
    """The number of threads in a full subgroup."""
