"""From `gpu.launch` to compiled kernels in one step."""

from __future__ import annotations

from pyopt.dialects import gpu
from pyopt.hints import Iterable
from pyopt.ir import Operation, StringAttr
from pyopt.passes.convert.gpu.host import GpuToLLVM
from pyopt.passes.convert.gpu.nvvm import ConvertGpuToNVVM
from pyopt.passes.convert.gpu.rocdl import ConvertGpuToROCDL
from pyopt.passes.convert.gpu.targets import AttachNVVMTarget, AttachROCDLTarget, ModuleToBinary
from pyopt.pipeline import CompositePass, Pass, Pipeline, create_pass, option
from pyopt.pipeline.manager import PassManager


def _passes(flags: str) -> list[Pass]:
    return [create_pass(flag) for flag in flags.split()]


def _to_kernels(
    attach: Pass, lowerings: list[Pass], index_width: int = 64
) -> list[Pass | Pipeline]:
    """The passes that leave each `gpu.module` lowered, with a target."""
    return [
        *_passes("gpu-kernel-outlining convert-vector-to-scf convert-scf-to-cf"),
        *_passes("convert-func-to-llvm expand-strided-metadata"),
        attach,
        *_passes("lower-affine convert-arith-to-llvm"),
        create_pass("convert-index-to-llvm", f"index-bitwidth={index_width}"),
        *_passes("canonicalize cse"),
        Pipeline("gpu.module", lowerings + _passes("canonicalize cse reconcile-unrealized-casts")),
    ]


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
        yield from _to_kernels(attach, [convert], self.index_bitwidth)
        yield GpuToLLVM(
            use_bare_pointers_for_host=self.host_bare_ptr_calling_convention,
            use_bare_pointers_for_kernels=self.kernel_bare_ptr_calling_convention,
        )
        yield ModuleToBinary(format=self.cubin_format)
        yield from _passes("convert-math-to-llvm canonicalize cse reconcile-unrealized-casts")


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
    lowerings = [*_passes("convert-vector-to-llvm"), convert, *_passes("convert-math-to-llvm")]
    steps = [*_passes("convert-linalg-to-loops"), *_to_kernels(attach, lowerings)]
    PassManager().run(Pipeline(module.name, steps), module)
    kernels = list(module.find(gpu.Module))
    if not kernels:
        raise module.plain_error("there is no kernel: no 'gpu.launch' and no 'gpu.module'")
    assembly = Compiler("assembly").compile(merged(kernels), attach.target()).data
    assert isinstance(assembly, StringAttr)
    return assembly.value
