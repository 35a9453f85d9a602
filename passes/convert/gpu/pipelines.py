"""From `gpu.launch` to compiled kernels in one step."""

from __future__ import annotations

from pyopt.dialects import gpu, nvvm
from pyopt.hints import Iterable
from pyopt.ir import Operation, StringAttr
from pyopt.passes.convert.gpu.host import GpuToLLVM, lower_host_ops
from pyopt.passes.convert.gpu.nvvm import ConvertGpuToNVVM
from pyopt.passes.convert.gpu.rocdl import ConvertGpuToROCDL
from pyopt.passes.convert.gpu.targets import AttachNVVMTarget, AttachROCDLTarget, ModuleToBinary
from pyopt.passes.transform.schedule import apply_schedule
from pyopt.pipeline import CompositePass, Pass, Pipeline, create_pass, option
from pyopt.pipeline.manager import PassManager
from pyopt.transforms.gpu.streams import chain_tokens, drop_tokens

_CLEANUP = "canonicalize cse reconcile-unrealized-casts"
_OLDEST_DRIVEN = "sm_70"  # the driver compiles its PTX for any later chip


def _passes(flags: str) -> list[Pass]:
    return [create_pass(flag) for flag in flags.split()]


def _preparations(*attach: Pass, index_width: int = 64) -> list[Pass]:
    return [
        *_passes("convert-vector-to-scf convert-scf-to-cf convert-nvvm-to-llvm"),
        *_passes("convert-func-to-llvm expand-strided-metadata"),
        *attach,
        *_passes("lower-affine convert-arith-to-llvm"),
        create_pass("convert-index-to-llvm", f"index-bitwidth={index_width}"),
        *_passes("canonicalize cse"),
    ]


def _kernels_alone(convert: Pass) -> list[Pass | Pipeline]:
    """Outlines and lowers the kernels, more thoroughly than MLIR's pipeline, but not the host."""
    steps = [
        *_passes("convert-linalg-to-loops convert-nvgpu-to-nvvm"),
        *_preparations(),
        *_passes("convert-vector-to-llvm"),
        convert,
        *_passes(f"convert-math-to-llvm {_CLEANUP}"),
    ]
    return [*_passes("gpu-share-allocations gpu-kernel-outlining"), Pipeline("gpu.module", steps)]


class LowerToNVVM(CompositePass, name="gpu-lower-to-nvvm-pipeline"):
    """Compile the kernels for an NVIDIA chip, and lower the host's code to llvm."""

    cubin_chip: str = option(default="sm_50", help="The chip.")
    cubin_features: str = option(default="", help="Its features, such as +ptx80.")
    cubin_format: str = option(default="fatbin", help="llvm, isa, bin or fatbin.")
    cubin_triple: str = option(default="nvptx64-nvidia-cuda", help="LLVM's name for the target.")
    opt_level: int = option(default=2, minimum=0, help="The kernels' level of optimisation.")
    ptxas_cmd_options: str = option(default="", help="Options for ptxas.")
    index_bitwidth: int = option(default=64, minimum=0, help="The width of index.")
    host_bare_ptr_calling_convention: bool = option(
        default=False, help="Pass functions a memref, which must be static, as one pointer."
    )
    kernel_bare_ptr_calling_convention: bool = option(
        default=False, help="Pass kernels a memref, which must be static, as one pointer."
    )
    allow_pattern_rollback: bool = option(default=True, help="Has no effect.")

    def expand(self) -> Iterable[Pass | Pipeline]:
        attach = AttachNVVMTarget(
            triple=self.cubin_triple,
            chip=self.cubin_chip,
            features=self.cubin_features,
            level=self.opt_level,
            ptxas_cmd_options=self.ptxas_cmd_options,
        )
        convert = ConvertGpuToNVVM(
            index_bitwidth=self.index_bitwidth,
            use_bare_ptr_memref_call_conv=self.kernel_bare_ptr_calling_convention,
        )
        yield from _passes("convert-nvgpu-to-nvvm gpu-kernel-outlining")
        yield from _preparations(attach, index_width=self.index_bitwidth)
        yield Pipeline("gpu.module", [convert, *_passes(_CLEANUP)])
        yield GpuToLLVM(
            use_bare_pointers_for_host=self.host_bare_ptr_calling_convention,
            use_bare_pointers_for_kernels=self.kernel_bare_ptr_calling_convention,
        )
        yield ModuleToBinary(format=self.cubin_format)
        yield from _passes(f"convert-math-to-llvm {_CLEANUP}")


class RunKernelsOnCuda(Pass, name="run-kernels-on-cuda"):
    """Compile the kernels to PTX, and lower only the gpu ops of the host."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        self.run_pipeline(Pipeline(op.name, _kernels_alone(ConvertGpuToNVVM())), op)
        # The lowering destroys a stream exactly once only if its tokens form a plain chain.
        drop_tokens(op)
        chain_tokens(op)
        for kernels in op.find(gpu.Module):
            kernels.targets = kernels.targets or [nvvm.TargetAttr(chip=_OLDEST_DRIVEN)]
        self.run_pipeline(Pipeline(op.name, [ModuleToBinary(format="isa")]), op)
        lower_host_ops(op)


def kernel_assembly(module: Operation, is_amd: bool, chip: str, features: str, level: int) -> str:
    """The PTX or the AMD assembly of all kernels, as one file."""
    from pyopt.transforms.gpu.binaries import Compiler, merged

    attach = (AttachROCDLTarget if is_amd else AttachNVVMTarget)(
        chip=chip, features=features, level=level
    )
    version = chip.removeprefix("sm_").rstrip("af")
    convert: Pass = ConvertGpuToNVVM(has_redux=version.isdecimal() and int(version) >= 80)
    if is_amd:
        convert = ConvertGpuToROCDL(chipset=chip, runtime="HIP")
    steps = [*_kernels_alone(convert), attach]
    apply_schedule(module)
    PassManager().run(Pipeline(module.name, steps), module)
    kernels = list(module.find(gpu.Module))
    if not kernels:
        raise module.plain_error("there is no kernel: no 'gpu.launch' and no 'gpu.module'")
    assembly = Compiler("assembly").compile(merged(kernels), attach.target()).data
    assert isinstance(assembly, StringAttr)
    return assembly.value
