"""How calls in kernels are inlined."""

from __future__ import annotations

from pyopt.interfaces.inlining import Inlining, inlining
from pyopt.ir import Region, Value


@inlining.on("gpu")
class GpuInlining(Inlining):
    def accepts_body(self, into: Region, body: Region, arguments: dict[Value, Value]) -> bool:
        return False  # as in MLIR, a call that is directly in a kernel stays
