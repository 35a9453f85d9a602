"""The tensor cores of sm_100a and its like, and the memory that they have to themselves."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    attribute,
    flag,
    operand,
    optional,
    optional_attribute,
    result,
)
from pyopt.define.types import any_of, i32, i64
from pyopt.dialects.llvm.constraints import pointer
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.barriers import if_shared
from pyopt.dialects.nvvm.ops.base import Instruction, i16, keywords, words
from pyopt.hints import ClassVar
from pyopt.ir import Attribute, Type, Value, VectorType
from pyopt.ir.attributes import bool_attr


def tensor_keywords(name: str, mnemonic: str, cases: str) -> AttrConstraint:
    return keywords(f"Tcgen05{name}", f"tcgen05_{mnemonic}", f"tcgen05 {mnemonic}", cases)


TENSOR = pointer_into(6)
_DATA = any_of(i32, words(2, 4, 8, 16, 32, 64, 128))
GROUP = keywords("CTAGroupKind", "cta_group", "NVVM CTA group kind", "cta_1 cta_2")
_FENCE = tensor_keywords("FenceKind", "fence", "before after")
_WAIT = tensor_keywords("WaitKind", "wait", "load store")
_COPIED = tensor_keywords(
    "CpShape", "cp_shape", "shape_128x256b shape_4x256b shape_128x128b shape_64x128b shape_32x128b"
)
_MULTICAST = tensor_keywords("CpMulticast", "cp_multicast", "none warpx2_02_13 warpx2_01_23 warpx4")
_PACKING = tensor_keywords("CpSrcFormat", "cp_src_fmt", "b6x16_p32 b4x16_p64")
_ACCESSED = tensor_keywords(
    "LdStShape",
    "ldst_shape",
    "shape_16x64b shape_16x128b shape_16x256b shape_32x32b shape_16x32bx2",
)


class TensorCore(Instruction):
    """An op of the fifth generation of tensor cores."""

    only: ClassVar[tuple[int, ...]] = (100, 101)


class Grouped(TensorCore):
    """An op of one block, or of a pair."""

    group: str = attribute(GROUP, default="cta_1")

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.tcgen05.{self.action}.cg{self.group[-1]}"

    @property
    def action(self) -> str:
        return self.name.removeprefix("nvvm.tcgen05.")


class TensorAlloc(Grouped, name="nvvm.tcgen05.alloc"):
    """Allocates columns of tensor memory, and stores where they are."""

    address: Value = operand(pointer, name="addr", kw_only=True)
    columns: Value = operand(i32, name="nCols", kw_only=True)
    syntax = "$address `,` $columns attr-dict `:` type(operands)"

    @property
    def action(self) -> str:
        return f"alloc{if_shared(self.address)}"


class TensorDealloc(Grouped, name="nvvm.tcgen05.dealloc"):
    """Frees columns of tensor memory."""

    address: Value = operand(TENSOR, name="taddr", kw_only=True)
    columns: Value = operand(i32, name="nCols", kw_only=True)
    syntax = "$address `,` $columns attr-dict `:` type(operands)"


class TensorRelinquish(Grouped, name="nvvm.tcgen05.relinquish_alloc_permit"):
    """Promises to allocate no more."""

    syntax = "attr-dict"
    action = "relinq.alloc.permit"


class TensorCommit(Grouped, name="nvvm.tcgen05.commit"):
    """Has a barrier in memory track the asynchronous ops so far."""

    address: Value = operand(pointer, name="addr", kw_only=True)
    mask: Value | None = optional(i16, name="multicastMask")
    syntax = "$address (`,` `multicast_mask` `=` $mask^)? attr-dict `:` type(operands)"

    @property
    def action(self) -> str:
        return f"commit{'.mc' if self.mask else ''}{if_shared(self.address)}"


class TensorShift(Grouped, name="nvvm.tcgen05.shift"):
    """Moves the rows of a matrix down by one."""

    address: Value = operand(TENSOR, name="taddr", kw_only=True)
    syntax = "$address attr-dict `:` type(operands)"
    only = (100, 101, 103)
    action = "shift.down"


class TensorCopy(Grouped, name="nvvm.tcgen05.cp"):
    """Starts a copy from the workgroup memory that `source` describes."""

    address: Value = operand(TENSOR, name="taddr", kw_only=True)
    source: Value = operand(i64, name="smem_desc", kw_only=True)
    shape: str = attribute(_COPIED, kw_only=True)
    multicast: str = attribute(_MULTICAST, default="none")
    packing: str | None = optional_attribute(_PACKING, name="srcFormat")
    syntax = "$address `,` $source attr-dict"

    def verify_types(self) -> None:
        due = {"shape_64x128b": "warpx2", "shape_32x128b": "warpx4"}.get(self.shape, "none")
        if not self.multicast.startswith(due):
            raise self.plain_error(f"{self.shape} requires multicast {due} for tcgen05.cp Op")

    @property
    def action(self) -> str:
        multicast = "" if self.multicast == "none" else f"_{self.multicast}"
        packing = f".{self.packing}" if self.packing else ""
        return f"cp.{self.shape.removeprefix('shape_')}{multicast}{packing}"


class TensorFence(TensorCore, name="nvvm.tcgen05.fence"):
    """Orders the asynchronous ops before or after a synchronisation of threads."""

    kind: str = attribute(_FENCE)
    syntax = "$kind attr-dict"

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.kind}.thread.sync"


class TensorWait(TensorCore, name="nvvm.tcgen05.wait"):
    """Waits for the loads or the stores so far."""

    kind: str = attribute(_WAIT)
    syntax = "$kind attr-dict"

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{'ld' if self.kind == 'load' else 'st'}"


class TensorAccess(TensorCore):
    """Moves registers from or to tensor memory, repeating a shape as often as they take."""

    address: Value = operand(TENSOR, name="tmemAddr")
    shape: str = attribute(_ACCESSED)

    @property
    def repeats(self) -> int:
        data: Type = self.type if self.results else self.operand_types[1]
        count = data.shape[0] if isinstance(data, VectorType) else 1
        return count // {"shape_16x128b": 2, "shape_16x256b": 4}.get(self.shape, 1)

    def verify_types(self) -> None:
        has_offset = len(self.uses) + len(self.results) == 3
        if self.shape == "shape_16x32bx2" and not has_offset:
            raise self.plain_error("shape 16x32bx2 requires offset argument")
        if self.shape != "shape_16x32bx2" and has_offset:
            raise self.plain_error("offset argument is only supported for shape 16x32bx2")
        if not self.repeats:
            raise self.plain_error(f"invalid number of registers for {self.shape}")

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.shape.removeprefix('shape_')}.x{self.repeats}"


class TensorLoad(TensorAccess, name="nvvm.tcgen05.ld"):
    """Starts a load."""

    offset: Value | None = optional(i64)
    pack: bool = flag()
    result: Value = result(_DATA, name="res")
    syntax = "$address (`,` $offset^)? (`pack` $pack^)? attr-dict `:` type($result)"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands, bool_attr(self.pack)]


class TensorStore(TensorAccess, name="nvvm.tcgen05.st"):
    """Starts a store."""

    value: Value = operand(_DATA, name="val")
    offset: Value | None = optional(i64)
    unpack: bool = flag()
    syntax = """$address `,` $value (`,` $offset^)? (`unpack` $unpack^)? attr-dict
        `:` type($value)"""

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.address, *filter(None, [self.offset]), self.value, bool_attr(self.unpack)]
