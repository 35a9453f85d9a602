"""Ordering the accesses of a thread as others, or other ways to memory, see them."""

from __future__ import annotations

from pyopt.define import attribute, operand, optional_attribute
from pyopt.define.types import i32
from pyopt.dialects.llvm.intrinsics.devices import pointer_into
from pyopt.dialects.nvvm.ops.barriers import SCOPE
from pyopt.dialects.nvvm.ops.base import Instruction, keywords
from pyopt.ir import Value

_PROXY = keywords(
    "ProxyKind",
    "proxy_kind",
    "Proxy kind",
    "alias async async.global async.shared tensormap generic",
)
_SPACE = keywords("SharedSpace", "shared_space", "Shared memory space", "cta cluster")
_ORDER = keywords(
    "MemOrderKind",
    "mem_order",
    "NVVM Memory Ordering kind",
    "weak relaxed acquire release acq_rel sc mmio volatile",
)
_PROXIES = "(`from_proxy` `=` $source^)? (`to_proxy` `=` $target^)? attr-dict"


class MemoryBarrier(Instruction, name="nvvm.memory.barrier"):
    """Orders all accesses, for the threads of a `scope`."""

    scope: str = attribute(SCOPE)
    syntax = "$scope attr-dict"

    @property
    def llvm_name(self) -> str:
        names = {"gpu": "membar.gl", "cluster": "fence.sc.cluster"}
        return f"llvm.nvvm.{names.get(self.scope, f'membar.{self.scope}')}"


class ClusterFence(Instruction, name="nvvm.fence.sc.cluster"):
    """Orders all accesses, for the threads of the cluster."""

    syntax = "attr-dict"


class BarrierFence(Instruction, name="nvvm.fence.mbarrier.init"):
    """Shows the cluster the barriers that this thread has made."""

    syntax = "attr-dict"
    llvm_name = "llvm.nvvm.fence.mbarrier_init.release.cluster"


class ProxyFence(Instruction, name="nvvm.fence.proxy"):
    """Orders plain accesses against those of another `kind`, in both directions."""

    kind: str = attribute(_PROXY)
    space: str | None = optional_attribute(_SPACE)
    syntax = "attr-dict"

    def verify_types(self) -> None:
        if self.kind in ("tensormap", "generic"):
            raise self.error(f"{self.kind} proxy is not a supported proxy kind")
        if self.kind == "async.shared" and not self.space:
            raise self.error("async_shared fence requires space attribute")
        if self.kind != "async.shared" and self.space:
            raise self.error("only async_shared fence can have space attribute")

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}.{self.kind}{f'_{self.space}' if self.space else ''}"


class DescriptorFence(Instruction):
    """Orders plain writes of a tensor's descriptor before the copies that read it."""

    scope: str = attribute(SCOPE)
    source: str = attribute(_PROXY, name="fromProxy", default="generic")
    target: str = attribute(_PROXY, name="toProxy", default="tensormap")

    def verify_types(self) -> None:
        for side, kind, due in (("from", self.source, "generic"), ("to", self.target, "tensormap")):
            if kind != due:
                raise self.error(
                    f"uni-directional proxies only support {due} for {side}_proxy attribute"
                )

    @property
    def llvm_name(self) -> str:
        return f"llvm.nvvm.fence.proxy.tensormap_generic.{self.name.split('.')[-1]}.{self.scope}"


class ReleaseDescriptors(DescriptorFence, name="nvvm.fence.proxy.release"):
    """Follows the writes of a tensor's descriptor."""

    syntax = f"$scope {_PROXIES}"


class AcquireDescriptor(DescriptorFence, name="nvvm.fence.proxy.acquire"):
    """Precedes the copies that use a tensor's descriptor which has been written."""

    address: Value = operand(pointer_into(0), name="addr", kw_only=True)
    size: Value = operand(i32, kw_only=True)
    syntax = f"$scope $address `,` $size {_PROXIES}"


class RestrictedFence(Instruction):
    """Acquires the workgroup memory of the cluster, or releases that of the block."""

    ordering: str = attribute(_ORDER, name="order")
    syntax = "attr-dict"

    def verify_types(self) -> None:
        if self.ordering not in ("acquire", "release"):
            raise self.error("only acquire and release semantics are supported")

    @property
    def llvm_name(self) -> str:
        proxy = "proxy.async_generic." * ("proxy" in self.name)
        space = "cluster" if self.ordering == "acquire" else "cta"
        return f"llvm.nvvm.fence.{proxy}{self.ordering}.sync_restrict.space.{space}.scope.cluster"


class WorkgroupFence(RestrictedFence, name="nvvm.fence.sync_restrict"):
    """Orders only the accesses to workgroup memory."""


class WorkgroupProxyFence(RestrictedFence, name="nvvm.fence.proxy.sync_restrict"):
    """Orders plain accesses to workgroup memory against asynchronous ones."""

    source: str = attribute(_PROXY, name="fromProxy", default="generic")
    target: str = attribute(_PROXY, name="toProxy", default="async")

    def verify_types(self) -> None:
        for side, kind, due in (("from", self.source, "generic"), ("to", self.target, "async")):
            if kind != due:
                support = "support" if side == "from" else "supported"
                raise self.error(f"only {due} is {support} for {side}_proxy attribute")
