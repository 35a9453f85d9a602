"""Passes that say which chips kernels are for, and compile them."""

from __future__ import annotations

from pyopt.dialects import gpu, nvvm, rocdl
from pyopt.ir import UNIT, ArrayAttr, Attribute, DictionaryAttr, Operation, StringAttr
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter

_FORMATS = {
    "offloading": "offload",
    "llvm": "offload",
    "assembly": "assembly",
    "isa": "assembly",
    "binary": "bin",
    "bin": "bin",
    "fatbinary": "fatbin",
    "fatbin": "fatbin",
}


def _kernel_modules(op: Operation) -> list[gpu.Module]:
    return [each for region in op.regions for each in region.ops if isinstance(each, gpu.Module)]


def _strings(texts: list[str]) -> Attribute | None:
    return ArrayAttr(list(map(StringAttr, texts))) if texts else None


def _flags(values: dict[str, Attribute | bool | None]) -> Attribute | None:
    given = {name: UNIT if value is True else value for name, value in values.items() if value}
    return DictionaryAttr(given) if given else None


class AttachTarget(Pass):
    """Adds a target to each `gpu.module`."""

    module: str = option(default="", help="Only to the modules whose names match this regex.")

    def target(self) -> gpu.TargetAttr:
        raise NotImplementedError

    def run(self, op: Operation) -> None:
        import re

        target = self.target()
        if problem := target.problem():
            raise op.plain_error(problem)
        try:
            names = re.compile(self.module)
        except re.error as error:
            raise op.plain_error(f"invalid regex '{self.module}': {error}") from None
        for module in _kernel_modules(op):
            known = list(module.targets or ())
            if names.search(module.sym_name) and known[-1:] != [target]:
                module.set_attr("targets", ArrayAttr([*known, target]))


class AttachCompilerTarget(AttachTarget):
    level: int = option(default=2, name="O", minimum=0, help="The level of optimisation.")
    features: str = option(default="", help="The features of the chip.")
    fast: bool = option(default=False, help="Allow fast, less exact mathematics.")
    libraries: list[str] = option(default=(), name="l", help="Files of bitcode to link with.")


class AttachNVVMTarget(AttachCompilerTarget, name="nvvm-attach-target"):
    """Have each gpu.module compiled for an NVIDIA chip."""

    display_name = "GpuNVVMAttachTarget"
    triple: str = option(default="nvptx64-nvidia-cuda", help="LLVM's name for the target.")
    chip: str = option(default="sm_50", help="The chip.")
    ftz: bool = option(default=False, help="Take subnormal numbers for zero.")
    ptxas_cmd_options: str = option(default="", help="Options for ptxas.")

    def target(self) -> gpu.CompilerTarget:
        options = _strings(self.ptxas_cmd_options.split())
        flags = _flags({"fast": self.fast, "ftz": self.ftz, "ptxas-cmd-options": options})
        link = _strings(self.libraries)
        return nvvm.TargetAttr(self.level, self.triple, self.chip, self.features, flags, link)


class AttachROCDLTarget(AttachCompilerTarget, name="rocdl-attach-target"):
    """Have each gpu.module compiled for an AMD chip."""

    display_name = "GpuROCDLAttachTarget"
    triple: str = option(default="amdgcn-amd-amdhsa", help="LLVM's name for the target.")
    chip: str = option(default="gfx900", help="The chip.")
    abi: str = option(default="600", help="The version of the code object.")
    wave64: bool = option(default=True, help="Waves have 64 lanes.")
    daz: bool = option(default=False, help="Take subnormal numbers for zero.")
    finite_only: bool = option(default=False, help="Assume that floats are finite.")
    unsafe_math: bool = option(default=False, help="Allow rewrites that change rounding.")
    correct_sqrt: bool = option(default=True, help="Round square roots correctly.")

    def target(self) -> gpu.CompilerTarget:
        flags = _flags(
            {name: getattr(self, name) for name in ("fast", "daz", "finite_only", "unsafe_math")}
            | {"no_wave64": not self.wave64, "unsafe_sqrt": not self.correct_sqrt}
        )
        return rocdl.TargetAttr(
            self.level,
            self.triple,
            self.chip,
            self.features,
            abi=self.abi,
            flags=flags,
            link=_strings(self.libraries),
        )


class ModuleToBinary(Pass, name="gpu-module-to-binary"):
    """Compile each lowered gpu.module for its targets."""

    display_name = "GpuModuleToBinaryPass"
    format: str = option(default="fatbin", help="llvm, isa, bin or fatbin.")
    toolkit: str = option(default="", help="The folder of the CUDA toolkit or of ROCm.")
    libraries: list[str] = option(default=(), name="l", help="Files of bitcode to link with.")
    opts: str = option(default="", help="Options for ptxas.")
    section: str = option(default="", help="The ELF section that the host keeps binaries in.")

    def run(self, op: Operation) -> None:
        from pyopt.transforms.gpu.binaries import Compiler

        if self.format not in _FORMATS:
            raise op.plain_error("Invalid format specified.")
        compiler = Compiler(_FORMATS[self.format], self.toolkit, self.libraries, self.opts)
        for module in _kernel_modules(op):
            if not module.targets:
                raise module.plain_error("the module has no target attributes")
            objects = [self._placed(compiler.compile(module, each)) for each in module.targets]
            rw = Rewriter(module, module.location)
            rw.insert(
                gpu.Binary(module.sym_name, objects, module.handler or gpu.SelectObjectAttr())
            )
            rw.erase(module)

    def _placed(self, made: gpu.ObjectAttr) -> gpu.ObjectAttr:
        if not self.section or not isinstance(made.properties, DictionaryAttr):
            return made
        properties = DictionaryAttr(
            {**made.properties.entries, "section": StringAttr(self.section)}
        )
        return gpu.ObjectAttr(made.target, made.format, made.data, properties)
