"""The patterns that lower kernels for NVIDIA and AMD."""

from __future__ import annotations

from pyopt.define import attribute, attrs
from pyopt.dialects.transform.base import ConversionPatterns, Patterns
from pyopt.ir import I16


class GpuRewrites(Patterns, name="transform.apply_patterns.gpu.gpu_rewrite_patterns"):
    """Expands gpu.all_reduce, gpu.global_id and shuffles of 64 bits."""


class UnrollForSubgroups(Patterns, name="transform.apply_patterns.gpu.unroll_vectors_subgroup_mma"):
    """Cuts contractions into products of `m` by `k` times `k` by `n`, and other ops to fit."""

    m: int = attribute(attrs.i64)
    n: int = attribute(attrs.i64)
    k: int = attribute(attrs.i64)
    syntax = "`[` $m `,` $n `,` $k `]` attr-dict"


class KernelLowerings(ConversionPatterns):
    """Lowerings for a GPU, whose address spaces the type converter then knows."""

    needs_llvm_types = True


class GpuToNVVM(KernelLowerings, name="transform.apply_conversion_patterns.gpu.gpu_to_nvvm"):
    """The lowerings of kernels and of math for NVIDIA's chips."""

    benefit: int = attribute(attrs.integer(I16), default=1)


class MatricesToNVVM(
    KernelLowerings, name="transform.apply_conversion_patterns.gpu.gpu_wmma_to_nvvm"
):
    """The lowerings of the matrices of a subgroup."""


class ReductionsToNVVM(
    KernelLowerings, name="transform.apply_conversion_patterns.gpu.gpu_subgroup_reduce_to_nvvm"
):
    """The lowering of gpu.subgroup_reduce, for sm_80 and later."""


class NVGPUToNVVM(KernelLowerings, name="transform.apply_conversion_patterns.nvgpu.nvgpu_to_nvvm"):
    """The lowerings of the nvgpu dialect."""


class GpuToROCDL(KernelLowerings, name="transform.apply_conversion_patterns.gpu.gpu_to_rocdl"):
    """The lowerings of kernels and of math for an AMD chip, with HIP's printf."""

    chipset: str = attribute(attrs.string)
    syntax = "`chipset` `=` $chipset attr-dict"

    def verify(self) -> None:
        if not self.chipset.startswith("gfx") or not self.chipset[3:-2].isdecimal():
            raise self.error(f"Invalid chipset name: {self.chipset}")
