"""The passes on launches and kernels."""

from __future__ import annotations

from pyopt.dialects import dlti, gpu
from pyopt.ir import Attribute, Operation
from pyopt.pipeline import Pass, option
from pyopt.rewrite import apply_greedily
from pyopt.syntax.loading import attribute_from
from pyopt.transforms.gpu.addresses import flat_accesses
from pyopt.transforms.gpu.allocations import share_allocations
from pyopt.transforms.gpu.barriers import barrier_elimination
from pyopt.transforms.gpu.outlining import outline_launches, sink_index_computations
from pyopt.transforms.gpu.streams import chain_tokens, defer_waits


class KernelOutlining(Pass, name="gpu-kernel-outlining"):
    """Move the body of each gpu.launch into a kernel, in a gpu.module of its own."""

    anchor = "builtin.module"
    display_name = "GpuKernelOutliningPass"
    data_layout_str: str = option(default="", help="A #dlti.dl_spec for the new modules.")

    def run(self, op: Operation) -> None:
        layout: Attribute | None = None
        if self.data_layout_str:
            layout = attribute_from(self.data_layout_str)
            if not isinstance(layout, dlti.DataLayoutSpecAttr):
                raise op.plain_error(f"data-layout-str is no #dlti.dl_spec: {layout}")
        for home in outline_launches(op):
            home.set_attr("dlti.dl_spec", layout or home.attr("dlti.dl_spec"))


class SinkIndexComputations(Pass, name="gpu-launch-sink-index-computations"):
    """Copy constants and sizes into each gpu.launch, so that its kernel needs fewer arguments."""

    display_name = "GpuLaunchSinkIndexComputationsPass"

    def run(self, op: Operation) -> None:
        for launch in op.find(gpu.Launch, post_order=True):
            sink_index_computations(launch)


class ShareAllocations(Pass, name="gpu-share-allocations"):
    """Make what a kernel allocates in workgroup memory one of its workgroup buffers."""

    def run(self, op: Operation) -> None:
        for kernel in op.find(gpu.Attributed):
            share_allocations(kernel)


class AsyncRegion(Pass, name="gpu-async-region"):
    """Chain the work of the device with tokens, so that the host waits only where it must."""

    anchor = "func.func"
    display_name = "GpuAsyncRegionPass"

    def run(self, op: Operation) -> None:
        for launch in op.find(gpu.Launch):
            raise launch.error("replace with gpu.launch_func first")
        chain_tokens(op)
        defer_waits(op)


class EliminateBarriers(Pass, name="gpu-eliminate-barriers"):
    """Erase the barriers that order no write against another access."""

    anchor = "func.func"
    display_name = "GpuEliminateBarriers"

    def run(self, op: Operation) -> None:
        apply_greedily(op, barrier_elimination)


class DecomposeMemrefs(Pass, name="gpu-decompose-memrefs"):
    """Compute the offset of each access in a gpu.launch, so that it needs only the base."""

    display_name = "GpuDecomposeMemrefsPass"

    def run(self, op: Operation) -> None:
        apply_greedily(op, flat_accesses)
