"""The attributes that name memories and processors."""

from __future__ import annotations

from pyopt.define.enums import Enum
from pyopt.define.terms import INTEGER, Codec, DialectAttribute, parameter
from pyopt.hints import ClassVar
from pyopt.interfaces.loops import DeviceMapping, DeviceMask
from pyopt.ir import AffineMap, IntegerAttr, MemRefType, Type, unsigned

AXES = ("x", "y", "z")

_SPACES = Enum("::mlir::gpu::AddressSpace", {"global": 1, "workgroup": 2, "private": 3})
_PROCESSORS = Enum(
    "::mlir::gpu::Processor", "block_x block_y block_z thread_x thread_y thread_z sequential"
)
_IDS = Enum("::mlir::gpu::MappingId", " ".join([*AXES, *[f"linear_dim_{n}" for n in range(10)]]))
_MAP = Codec(lambda p: p.affine_map(), lambda p, map: p.write(str(map)))


class AddressSpaceAttr(DialectAttribute, name="gpu.address_space"):
    """The memory of the device ("global"), of a block ("workgroup") or of a thread ("private")."""

    value: str = parameter(_SPACES)
    syntax = "`<` $value `>`"


class LoopMappingAttr(DialectAttribute, name="gpu.loop_dim_map"):
    """Which id runs one dimension of an `scf.parallel`, and how ids and their number are mapped."""

    processor: str = parameter(_PROCESSORS)
    map: AffineMap = parameter(_MAP)
    bound: AffineMap = parameter(_MAP)
    syntax = "`<` struct(params) `>`"


class ProcessorMapping(DeviceMapping):
    """Gives one dimension of an `scf.forall` to an axis, or to a digit of the linear id."""

    id: str = parameter(_IDS)
    syntax: ClassVar[str] = "`<` $id `>`"

    @property
    def is_linear(self) -> bool:
        return self.id not in AXES

    @property
    def position(self) -> int:
        """Among the axes or the digits, from the one that varies fastest."""
        return _IDS.encode(self.id) - (len(AXES) if self.is_linear else 0)


class BlockMapping(ProcessorMapping, name="gpu.block"):
    """An iteration for each block."""


class WarpgroupMapping(ProcessorMapping, name="gpu.warpgroup"):
    """An iteration for each four warps."""


class WarpMapping(ProcessorMapping, name="gpu.warp"):
    """An iteration for each warp."""


class ThreadMapping(ProcessorMapping, name="gpu.thread"):
    """An iteration for each thread."""


class LaneMapping(ProcessorMapping, name="gpu.lane"):
    """An iteration for each thread of a warp."""


class MemorySpaceMapping(DeviceMapping, name="gpu.memory_space"):
    """The memory that a promoted buffer goes to."""

    space: str = parameter(_SPACES)
    syntax = "`<` $space `>`"


class MaskAttr(DeviceMask, name="gpu.mask"):
    """A bit for each processor that takes part."""

    bits: int = parameter(Codec(lambda p: unsigned(p.integer(0), 64), INTEGER.print))
    syntax = "`<` $bits `>`"


GLOBAL = AddressSpaceAttr("global")
WORKGROUP = AddressSpaceAttr("workgroup")
PRIVATE = AddressSpaceAttr("private")


def is_in_workgroup(type: Type) -> bool:
    """Whether it is a memref there. NVIDIA and AMD both number that space 3."""
    space = type.memory_space if isinstance(type, MemRefType) else None
    return space is WORKGROUP or (isinstance(space, IntegerAttr) and space.value == 3)
