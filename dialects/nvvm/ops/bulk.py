"""Copies that one thread starts and the tensor memory accelerator carries out."""

from __future__ import annotations

from pyopt.define import attribute, attrs, operand, optional, optional_attribute, variadic
from pyopt.define.types import i1, i32, i64
from pyopt.dialects import llvm
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.barriers import IN_CLUSTER, PREDICATE
from pyopt.dialects.nvvm.ops.base import Instruction, i16, keywords
from pyopt.dialects.nvvm.ops.tensor_memory import GROUP
from pyopt.hints import Sequence
from pyopt.ir import I16, I32, I64, Attribute, IntegerAttr, Value, bool_attr

_GLOBAL, _SHARED = pointer_into(1), pointer_into(3)
_LOAD_MODE = keywords(
    "TMALoadMode",
    "tma_load_mode",
    "List of Load-Modes supported for TMA Tensor Ops",
    "tile im2col im2col_w im2col_w_128 tile_gather4",
)
_STORE_MODE = keywords(
    "TMAStoreMode", "tma_store_mode", "NVVM TMA Store Mode", "tile im2col tile_scatter4"
)
_HINT = "(`l2_cache_hint` `=` $hint^)?"
_MULTICAST = "(`multicast_mask` `=` $mask^)?"
_STEM = "llvm.nvvm.cp.async.bulk"


def _options(hint: Value | None, *masks: Value | None) -> list[Value | Attribute]:
    """How intrinsics take optional operands: each or a zero, and then whether each is given."""
    values = [*[mask or IntegerAttr(0, I16) for mask in masks], hint or IntegerAttr(0, I64)]
    return [*values, *[bool_attr(isinstance(value, Value)) for value in values]]


class BulkPrefetch(Instruction, name="nvvm.cp.async.bulk.prefetch"):
    """Brings `size` bytes into the second cache."""

    source: Value = operand(_GLOBAL, name="srcMem")
    size: Value = operand(i32)
    hint: Value | None = optional(i64, name="l2CacheHint")
    syntax = f"$source `,` $size {_HINT} attr-dict `:` type($source)"
    llvm_name = f"{_STEM}.prefetch.L2"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.source, self.size, *_options(self.hint)]


class BulkLoad(Instruction, name="nvvm.cp.async.bulk.shared.cluster.global"):
    """Copies `size` bytes to workgroup memory, of each block in `mask`, and tells a barrier."""

    target: Value = operand(IN_CLUSTER, name="dstMem")
    source: Value = operand(_GLOBAL, name="srcMem")
    barrier: Value = operand(_SHARED, name="mbar")
    size: Value = operand(i32)
    mask: Value | None = optional(i16, name="multicastMask")
    hint: Value | None = optional(i64, name="l2CacheHint")
    syntax = f"""$target `,` $source `,` $barrier `,` $size {_MULTICAST} {_HINT} attr-dict
        `:` type($target) `,` type($source)"""

    @property
    def is_local(self) -> bool:
        return self.target.type is llvm.PointerType(3)

    def verify_types(self) -> None:
        if self.is_local and self.mask:
            raise self.plain_error("Multicast is not supported with shared::cta mode.")

    @property
    def llvm_name(self) -> str:
        return f"{_STEM}.global.to.shared.{'cta' if self.is_local else 'cluster'}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        options = _options(self.hint) if self.is_local else _options(self.hint, self.mask)
        return [self.target, self.barrier, self.source, self.size, *options]


class BulkStore(Instruction, name="nvvm.cp.async.bulk.global.shared.cta"):
    """Copies `size` bytes from workgroup memory; with a `mask`, only some of every sixteen."""

    target: Value = operand(_GLOBAL, name="dstMem")
    source: Value = operand(_SHARED, name="srcMem")
    size: Value = operand(i32)
    hint: Value | None = optional(i64, name="l2CacheHint")
    mask: Value | None = optional(i16, name="byteMask")
    syntax = f"""$target `,` $source `,` $size {_HINT} (`byte_mask` `=` $mask^)? attr-dict
        `:` type($target) `,` type($source)"""

    @property
    def llvm_name(self) -> str:
        return f"{_STEM}.shared.cta.to.global{'.bytemask' if self.mask else ''}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands[:3], *_options(self.hint), *filter(None, [self.mask])]


class BulkSend(Instruction, name="nvvm.cp.async.bulk.shared.cluster.shared.cta"):
    """Copies `size` bytes of workgroup memory to another block, and tells a barrier."""

    target: Value = operand(pointer_into(7), name="dstMem")
    source: Value = operand(_SHARED, name="srcMem")
    barrier: Value = operand(_SHARED, name="mbar")
    size: Value = operand(i32)
    syntax = """$target `,` $source `,` $barrier `,` $size attr-dict
        `:` type($target) `,` type($source)"""
    llvm_name = f"{_STEM}.shared.cta.to.cluster"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.target, self.barrier, self.source, self.size]


def _verify_box(op: Instruction, mode: str, rank: int) -> None:
    if not 1 <= rank <= 5 and mode != "tile_scatter4":
        raise op.plain_error("expects coordinates between 1 to 5 dimension")
    if mode.startswith("im2col") and rank < 3:
        raise op.plain_error(f"to use {mode} mode, the tensor has to be at least 3-dimensional")
    if mode.startswith("tile_") and rank != 5:
        raise op.plain_error(f"{mode.removeprefix('tile_').title()} mode expects 5 coordinates")


def _box_name(mode: str, rank: int) -> str:
    return f"{mode.replace('_', '.')}.{2 if mode.startswith('tile_') else rank}d"


def _slots(first: int, count: int, separator: str = ",") -> str:
    return "{" + separator.join([f"${n}" for n in range(first, first + count)]) + "}"


class BoxLoad(Instruction, name="nvvm.cp.async.bulk.tensor.shared.cluster.global"):
    """Copies a box of the tensor that `descriptor` describes to workgroup memory."""

    target: Value = operand(IN_CLUSTER, name="dstMem")
    descriptor: Value = operand(pointer_into(0), name="tmaDescriptor")
    coordinates: Sequence[Value] = variadic(i32)
    barrier: Value = operand(_SHARED, name="mbar")
    offsets: Sequence[Value] = variadic(i16, name="im2colOffsets", default=())
    mask: Value | None = optional(i16, name="multicastMask")
    hint: Value | None = optional(i64, name="l2CacheHint")
    mode: str = attribute(_LOAD_MODE, default="tile")
    is_local: bool = attribute(attrs.boolean, name="isCTAOnly", default=False)
    group: str | None = optional_attribute(GROUP)
    predicate: Value | None = optional(i1)
    syntax = f"""$target `,` $descriptor `,` $barrier `,` `box` `[` $coordinates `]`
        (`im2col` `[` $offsets^ `]`)? {_MULTICAST} {_HINT} (`predicate` `=` $predicate^)? attr-dict
        `:` type($target) `,` type($descriptor)"""
    since = 90

    def verify_types(self) -> None:
        rank, space = len(self.coordinates), 3 if self.is_local else 7
        if self.predicate and self.is_local:
            raise self.plain_error("Predicate is supported only for shared::cluster mode.")
        if self.predicate and self.mode not in ("tile", "im2col"):
            raise self.plain_error("Predicate is supported only for Tile and Im2col modes.")
        if not self.predicate and self.target.type is not llvm.PointerType(space):
            kind = "cta" if self.is_local else "cluster"
            raise self.plain_error(f"Shared::{kind} destination requires address-space {space}.")
        if self.is_local and (self.mask or self.group):
            what = "Multicast" if self.mask else "CTAGroup"
            raise self.plain_error(f"{what} is not supported with shared::cta mode.")
        _verify_box(self, self.mode, rank)
        due = rank - 2 if self.mode == "im2col" else 2 * self.mode.startswith("im2col")
        if len(self.offsets) != due:
            raise self.plain_error(f" im2col offsets expected {due} (provided {len(self.offsets)})")

    @property
    def llvm_name(self) -> str:
        box = _box_name(self.mode, len(self.coordinates))
        return f"{_STEM}.tensor.g2s{'.cta' * self.is_local}.{box}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        box = [self.target, self.barrier, self.descriptor, *self.coordinates, *self.offsets]
        if self.is_local:
            return [*box, *_options(self.hint)]
        group = IntegerAttr(int(self.group[-1]) if self.group else 0, I32)
        return [*box, *_options(self.hint, self.mask), group]

    @property
    def ptx(self) -> str:
        if not self.predicate:
            return ""
        rank = len(self.coordinates)
        name = f"cp.async.bulk.tensor.{rank}d.shared::cluster.global.mbarrier::complete_tx::bytes"
        operands = f"[$0], [$1, {_slots(2, rank)} ], [${rank + 2}]"
        if self.offsets:
            name, operands = f"{name}.im2col", f"{operands},{_slots(rank + 3, len(self.offsets))}"
        for field, suffix in (("mask", "multicast::cluster"), ("hint", "L2::cache_hint")):
            for use in self.uses_of(field):
                name, operands = f"{name}.{suffix}", f"{operands}, ${use.index}"
        return f"{name} {operands};"


class BoxStore(Instruction, name="nvvm.cp.async.bulk.tensor.global.shared.cta"):
    """Copies workgroup memory to a box of the tensor that `descriptor` describes."""

    descriptor: Value = operand(pointer_into(0), name="tmaDescriptor")
    source: Value = operand(_SHARED, name="srcMem")
    coordinates: Sequence[Value] = variadic(i32)
    hint: Value | None = optional(i64, name="l2CacheHint")
    mode: str = attribute(_STORE_MODE, default="tile")
    predicate: Value | None = optional(i1)
    syntax = f"""$descriptor `,` $source `,` `box` `[` $coordinates `]` {_HINT} {PREDICATE}
        attr-dict `:` type($descriptor) `,` type($source)"""

    def verify_types(self) -> None:
        if self.predicate and self.mode != "tile":
            raise self.plain_error("Inline-ptx lowering supported only for Tile mode.")
        if self.predicate and self.hint:
            raise self.plain_error("Inline-ptx lowering unsupported with L2 cache-hint.")
        _verify_box(self, self.mode, len(self.coordinates))

    @property
    def llvm_name(self) -> str:
        return f"{_STEM}.tensor.s2g.{_box_name(self.mode, len(self.coordinates))}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [self.source, self.descriptor, *self.coordinates, *_options(self.hint)]

    @property
    def ptx(self) -> str:
        rank = len(self.coordinates)
        name = f"cp.async.bulk.tensor.{rank}d.global.shared::cta.bulk_group"
        return f"{name} [$0, {_slots(2, rank, ', ')} ], [$1];" if self.predicate else ""
