"""The patterns that lower kernels for NVIDIA and AMD."""

from __future__ import annotations

from pyopt.dialects import gpu
from pyopt.dialects.transform.extensions import devices as ops
from pyopt.ir import Operation
from pyopt.passes.convert.gpu import functions, matrices, nvgpu, nvvm, rocdl
from pyopt.passes.convert.gpu.base import for_device
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.passes.transform.interpreter import stands_for
from pyopt.passes.transform.models import lowering_options, pattern_sets, target_rules
from pyopt.rewrite import Converter, PatternSet, Replacement, Target, TypeConverter
from pyopt.transforms.gpu.matrices.unrolling import unrollings
from pyopt.transforms.gpu.rewrites import rewrites


@pattern_sets.on(ops.UnrollForSubgroups)
def unroll_for_subgroups(op: ops.UnrollForSubgroups) -> PatternSet:
    return unrollings(op.m, op.n, op.k)


@pattern_sets.on(ops.GpuToNVVM)
def gpu_to_nvvm(step: ops.GpuToNVVM) -> PatternSet:
    lowerings, ranked = nvvm.lowerings | functions.lowerings, PatternSet()

    def lower_for_nvidia(op: Operation, new: Converter) -> Replacement:
        found = lowerings.for_definition(op.definition)  # which is one at most
        return found[0](op, new) if found else None

    ranked.add(Operation, lower_for_nvidia, step.benefit)
    return ranked


@pattern_sets.on(ops.ReductionsToNVVM)
def reductions_to_nvvm(op: Operation) -> PatternSet:
    return nvvm.lowerings.only(gpu.SubgroupReduce)


@lowering_options.on(ops.ReductionsToNVVM)
def reduction_options(op: Operation) -> nvvm.ConvertGpuToNVVM:
    return nvvm.ConvertGpuToNVVM(has_redux=True)


@lowering_options.on(ops.GpuToROCDL)
def amd_options(op: ops.GpuToROCDL) -> rocdl.ConvertGpuToROCDL:
    return rocdl.ConvertGpuToROCDL(chipset=op.chipset, runtime="HIP")


@target_rules.on(ops.KernelLowerings)
def convert_device_types(op: Operation, target: Target, types: TypeConverter) -> None:
    assert isinstance(types, LLVMTypes)
    is_amd = isinstance(op, ops.GpuToROCDL)
    for_device(types, rocdl.ConvertGpuToROCDL.private_space if is_amd else 0)
    nvgpu.add_nvgpu_types(types)


stands_for(ops.GpuRewrites, rewrites)
stands_for(ops.NVGPUToNVVM, nvgpu.lowerings)
stands_for(ops.MatricesToNVVM, matrices.lowerings)
stands_for(ops.GpuToROCDL, rocdl.ConvertGpuToROCDL.lowerings)
