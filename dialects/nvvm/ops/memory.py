"""Asynchronous copies, and other ways to reach memory."""

from __future__ import annotations

from pyopt.define import attribute, attrs, flag, operand, optional, optional_attribute, result
from pyopt.define.types import any_of, i1, i32, i64
from pyopt.dialects import llvm
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.barriers import NEAR, PREDICATE, if_shared
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.ir import I64, Attribute, IntegerAttr, Value

_CACHE = keywords(
    "LoadCacheModifierKind",
    "load_cache_modifier",
    "NVVM load cache modifier kind",
    "ca cg cs lu cv",
    is_bare=True,
)
_LEVEL = keywords(
    "PrefetchCacheLevel", "prefetch_cache_level", "NVVM Prefetch Cache Level", "L1 L2", True
)
_PRIORITY = keywords(
    "CacheEvictionPriority",
    "cache_eviction_priority",
    "NVVM Cache Eviction Priority",
    "evict_normal evict_first evict_last evict_unchanged no_allocate",
    is_bare=True,
)


class CopyAsync(Instruction, name="nvvm.cp.async.shared.global"):
    """Starts to copy `size` bytes to workgroup memory. Those after `available` become zeros."""

    target: Value = operand(pointer_into(3), name="dst")
    source: Value = operand(pointer_into(1), name="src")
    size: int = attribute(attrs.i32)
    cache: str = attribute(_CACHE, name="modifier")
    available: Value | None = optional(i32, name="cpSize")
    syntax = """$target `,` $source `,` $size `,` `cache` `=` $cache (`,` $available^)? attr-dict
        `:` type(operands)"""

    def verify_types(self) -> None:
        if self.cache not in ("ca", "cg"):
            raise self.plain_error("Only CG and CA cache modifiers are supported.")
        if self.size not in (4, 8, 16):
            raise self.plain_error("expected byte size to be either 4, 8 or 16.")
        if self.cache == "cg" and self.size != 16:
            raise self.plain_error("CG cache modifier is only support for 16 bytes copy.")

    @property
    def llvm_name(self) -> str:
        suffix = ".s" if self.available else ""
        return f"llvm.nvvm.cp.async.{self.cache}.shared.global.{self.size}{suffix}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands]


class CommitCopies(Instruction, name="nvvm.cp.async.commit.group"):
    """Makes a group of the copies that have been started since the last."""

    syntax = "attr-dict"


class CommitBulkCopies(Instruction, name="nvvm.cp.async.bulk.commit.group"):
    """Makes a group of the bulk copies that have been started since the last."""

    syntax = "attr-dict"


class WaitForCopies(Instruction, name="nvvm.cp.async.wait.group"):
    """Waits until at most `n` groups of copies are under way."""

    n: int = attribute(attrs.i32)
    syntax = "$n attr-dict"


class WaitForBulkCopies(Instruction, name="nvvm.cp.async.bulk.wait_group"):
    """Waits until at most `group` groups of bulk copies are under way, or are still to `read`."""

    group: int = attribute(attrs.at_least(attrs.i32, 0))
    read: bool = flag()
    syntax = "$group attr-dict"
    since = 90

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.cp.async.bulk.wait.group{'.read' * self.read}"


class MapAddress(Instruction, name="nvvm.mapa"):
    """The same place in the workgroup memory of another block of the cluster."""

    address: Value = operand(NEAR, name="a")
    rank: Value = operand(i32, name="b")
    result: Value = result(any_of(pointer_into(0), pointer_into(7)), name="res")
    syntax = "$address `,` $rank attr-dict `:` type($address) `->` type($result)"
    since = 90

    def verify_types(self) -> None:
        if (self.address.type is llvm.PTR) != (self.type is llvm.PTR):
            raise self.error(
                "failed to verify that Valid address-space check(or mapping) for mapa Op"
            )

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}{if_shared(self.address, '.shared.cluster')}"


class StoreBulk(Instruction, name="nvvm.st.bulk"):
    """Clears `size` bytes of workgroup memory."""

    address: Value = operand(NEAR, name="addr")
    size: Value = operand(i64)
    value: int = attribute(attrs.i64, name="initVal", default=0)
    syntax = "$address `,` `size` `=` $size (`,` `init` `=` $value^)? attr-dict `:` type($address)"

    def verify_types(self) -> None:
        if self.value:
            raise self.error(f"only 0 is supported for initVal, got {self.value}")

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}{if_shared(self.address, '.shared.cta')}"

    def llvm_arguments(self) -> list[Value | Attribute]:
        return [*self.operands, IntegerAttr(0, I64)]


class Prefetch(Instruction, name="nvvm.prefetch"):
    """Brings a line, or the descriptor of a tensor, into a cache."""

    address: Value = operand(any_of(*map(pointer_into, (1, 5, 0, 4))), name="addr")
    predicate: Value | None = optional(i1)
    level: str | None = optional_attribute(_LEVEL, name="cacheLevel")
    priority: str | None = optional_attribute(_PRIORITY, name="evictPriority")
    tensormap: bool = flag()
    uniform: bool = flag()
    in_param_space: bool = flag()
    syntax = f"""(`level` `=` $level^ (`uniform` $uniform^)? `,`)?
        (`tensormap` $tensormap^ (`in_param_space` $in_param_space^)? `,`)?
        (`evict_priority` `=` $priority^ `,`)? $address {PREDICATE} attr-dict `:` type(operands)"""

    @property
    def space(self) -> str:
        names = {1: ".global", 4: ".const", 5: ".local"}
        return next((v for n, v in names.items() if self.address.type is llvm.PointerType(n)), "")

    def verify_types(self) -> None:
        if self.tensormap == bool(self.level):
            both = "cannot specify both tensormap and cache level"
            neither = "requires specification of either cache level or tensormap"
            raise self.error(both if self.tensormap else neither)
        if self.tensormap:
            spaces = [""] if self.in_param_space else ["", ".const"]
            if self.priority or self.space not in spaces:
                raise self.error("prefetch tensormap requires a generic or constant pointer")
        elif self.predicate or self.space == ".const":
            raise self.error("prefetch to a cache level takes no predicate or constant pointer")
        elif self.uniform and (self.level, self.space) != ("L1", ""):
            raise self.error("prefetch to uniform cache requires L1 and a generic pointer")
        elif self.priority and (
            (self.level, self.space) != ("L2", ".global")
            or self.priority not in ("evict_normal", "evict_last")
        ):
            raise self.error(
                "only evict_last and evict_normal of global memory in L2 are supported"
            )

    @property
    def llvm_name(self) -> str:
        if self.tensormap:
            return f"llvm.{self.name}.tensormap"
        priority = f".{self.priority.replace('_', '.')}" if self.priority else ""
        return f"llvm.{self.name}{'u' * self.uniform}{self.space}.{self.level}{priority}"

    @property
    def ptx(self) -> str:
        return "prefetch.tensormap [$0];" if self.predicate else ""
