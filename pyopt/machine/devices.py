"""From the LLVM IR of kernels to bitcode, PTX, or assembly or an object for AMD."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from llvmlite import binding as llvm

from pyopt.hints import Sequence
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import run_llvm
from pyopt.machine.target import Target

_ARCHITECTURES = ("nvptx", "nvptx64", "amdgcn")


class Device(Target):
    """A checked GPU."""

    def __init__(self, triple: str, chip: str, features: str) -> None:
        self.triple, self.cpu, self.features = triple, chip, features
        self.architecture = triple.partition("-")[0]
        if self.architecture not in _ARCHITECTURES:
            raise NativeError(f"'{triple}' is no GPU: those are {', '.join(_ARCHITECTURES)}")
        self._check_names(chip, features.replace(",", " ").split())

    def machine(self, opt_level: int, code_model: str = "default") -> llvm.TargetMachine:
        return self._llvm_target().create_target_machine(
            self.cpu, self.features, opt_level, codemodel=code_model
        )

    def compile(
        self, parts: Sequence[str], libraries: Sequence[str], level: int, form: str
    ) -> bytes:
        """Links the `parts` of IR with what they need from the files `libraries`.

        The `form` of the result is "bitcode", "assembly" or "object".
        """
        try:
            bitcode = [Path(library).read_bytes() for library in libraries]
        except OSError as error:
            raise NativeError(f"cannot read '{error.filename}': {error.strerror}") from None
        return run_llvm(partial(self._compile_kernels, parts, bitcode, level, form)).value

    def _compile_kernels(
        self, parts: Sequence[str], libraries: Sequence[bytes], level: int, form: str
    ) -> bytes:
        machine = self.machine(level)
        try:
            module = self._link(parts, libraries, str(machine.target_data))
        except RuntimeError as error:
            raise NativeError(f"cannot link the kernels: {str(error).strip()}") from None
        tuning = llvm.create_pipeline_tuning_options(level)
        tuning.loop_vectorization = tuning.slp_vectorization = True
        builder = llvm.create_pass_builder(machine, tuning)
        if libraries:
            pruning = llvm.create_new_module_pass_manager()
            pruning.add_global_dead_code_eliminate_pass()
            pruning.run(module, builder)
            module = _without_provenance(module) if self.architecture == "amdgcn" else module
        builder.getModulePassManager().run(module, builder)
        if form == "assembly":
            return str(machine.emit_assembly(module)).encode()
        return bytes(module.as_bitcode() if form == "bitcode" else machine.emit_object(module))

    def _link(
        self, parts: Sequence[str], libraries: Sequence[bytes], layout: str
    ) -> llvm.ModuleRef:
        module, *others = [*map(llvm.parse_assembly, parts), *map(llvm.parse_bitcode, libraries)]
        module.verify()
        own = {symbol.name for symbol in _definitions(module)}
        for each in (module, *others):
            each.triple, each.data_layout = self.triple, layout
        for other in others:
            module.link_in(other)
        for symbol in _definitions(module):
            if symbol.name not in own and not symbol.name.startswith("llvm."):
                symbol.visibility, symbol.linkage = "default", "internal"
        return module


def _definitions(module: llvm.ModuleRef) -> list[llvm.ValueRef]:
    symbols = [*module.functions, *module.global_variables]
    return [symbol for symbol in symbols if not symbol.is_declaration]


def _without_provenance(module: llvm.ModuleRef) -> llvm.ModuleRef:
    """ROCm's libraries say that they are OpenCL, which the kernels would be taken for."""
    dropped = ("!opencl.ocl.version =", "!llvm.ident =")
    lines = [line for line in str(module).split("\n") if not line.startswith(dropped)]
    return llvm.parse_assembly("\n".join(lines))
