"""From LLVM IR text to an optimised module, and on to an object file, assembly or bitcode."""

from __future__ import annotations

import re
from functools import partial

from llvmlite import binding as llvm

from pyopt.hints import Callable, Collection, Literal, Sequence, TypeAlias, TypeVar
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import Outcome, run_llvm_at_once
from pyopt.machine.target import Target
from pyopt.native.data import Data
from pyopt.native.runtime import link_runtime, link_sme_routines

T = TypeVar("T")

OutputKind: TypeAlias = Literal["object", "asm", "bitcode"]

_DEFAULT_CODEGEN_LEVEL = 2
_SMALL_DATA = 1 << 30
_STREAMING = re.compile('"aarch64_pstate_sm_(body|enabled)"')
_LLVM_OPTIONS = [
    "-disable-auto-upgrade-debug-info",  # which verifies while parsing, and aborts on failure
    "-enable-matrix",
]


def compile_isolated(
    jobs: Sequence[tuple[str, Callable[[Compilation], T]]], target: Target, opt_level: int | None
) -> list[Outcome[T]]:
    """Gives each job's work its parsed module, on all cores, in processes where LLVM may abort."""
    if opt_level not in (None, 0, 1, 2, 3):
        raise NativeError(f"the optimisation level must be 0, 1, 2 or 3, not {opt_level}")
    _check_scalable_vectors([ir for ir, _ in jobs], target)
    return run_llvm_at_once([partial(_compile, ir, target, opt_level, work) for ir, work in jobs])


def _compile(ir: str, target: Target, opt_level: int | None, work: Callable[[Compilation], T]) -> T:
    return work(Compilation(ir, target, opt_level))


class Compilation:
    """One verified module on its way through LLVM. It exists only in a child process."""

    def __init__(self, ir: str, target: Target, opt_level: int | None) -> None:
        for option in _LLVM_OPTIONS:
            llvm.set_option("pyopt", option)
        self.ir = ir
        self._target = target
        self._opt_level = opt_level or 0
        self._codegen_level = _DEFAULT_CODEGEN_LEVEL if opt_level is None else opt_level
        self._machine = target.machine(self._codegen_level)
        self.module = _parse(ir)
        self.module.triple = target.triple
        self.module.data_layout = str(self._machine.target_data)

    def link_runtime(self, provided: Collection[str] = (), openmp: bool = False) -> None:
        """Defines the runtime functions that the module declares, but for those `provided`."""
        wanted = [
            function.name
            for function in self.module.functions
            if function.is_declaration and function.name not in provided
        ]
        link_runtime(self.module, wanted, bfloat="bfloat" in self.ir, openmp=openmp)
        link_sme_routines(self.module, self.ir)

    def link_data(self, data: Sequence[Data]) -> None:
        """Defines the globals of `data` that are public or in use."""
        declared = {variable.name for variable in self.module.global_variables}
        for item in data:
            if item.linkage == "external" or item.name in declared:
                part = llvm.parse_assembly(item.definition())
                part.triple, part.data_layout = self.module.triple, self.module.data_layout
                self.module.link_in(part)
                self.module.get_global_variable(item.name).linkage = item.linkage

    def reach_all_globals(self) -> None:
        """Uses the large code model if 32 bits may not be enough for an offset."""
        size_of = self._machine.target_data.get_abi_size
        defined = [v for v in self.module.global_variables if not v.is_declaration]
        if sum(size_of(variable.global_value_type) for variable in defined) > _SMALL_DATA:
            self._machine = self._target.machine(self._codegen_level, "large")

    def optimize(self, unroll: bool = True) -> None:
        """Runs LLVM's standard pipeline. Even at level 0 that lowers some intrinsics."""
        tuning = llvm.create_pipeline_tuning_options(self._opt_level)
        tuning.loop_vectorization = tuning.slp_vectorization = self._opt_level >= 2
        if not unroll:
            tuning.loop_unrolling = False
        builder = llvm.create_pass_builder(self._machine, tuning)
        passes = builder.getModulePassManager()
        passes.add_strip_dead_prototype_pass()
        passes.run(self.module, builder)

    def emit(self, kind: OutputKind) -> bytes:
        if kind == "object":
            return bytes(self._machine.emit_object(self.module))
        if kind == "asm":
            return str(self._machine.emit_assembly(self.module)).encode()
        return bytes(self.module.as_bitcode())


def _parse(ir: str) -> llvm.ModuleRef:
    try:
        module = llvm.parse_assembly(ir)
        module.verify()
    except RuntimeError as error:
        reason = str(error).strip().removeprefix("LLVM IR parsing error\n<string>:")
        raise NativeError(f"invalid LLVM IR: {reason}") from None
    return module


def _check_scalable_vectors(modules: list[str], target: Target) -> None:
    """Streaming mode has them without SVE."""
    scalable = list(filter(_needs_scalable_vectors, modules))
    if any(_STREAMING.search(ir) for ir in scalable):
        if not target.has_outer_products():
            raise _lacking("streaming mode needs", "sme", target)
    elif scalable and not target.has_scalable_vectors():
        raise _lacking("scalable vectors need", "sve", target)


def _lacking(subject: str, feature: str, target: Target) -> NativeError:
    return NativeError(
        f"{subject} {feature.upper()}, which this {target.architecture} target lacks; "
        f"compile with --mtriple=aarch64 --mattr=+{feature}"
    )


def _needs_scalable_vectors(ir: str) -> bool:
    """Whether the module uses them without turning SVE on by a function attribute."""
    if "vscale" not in ir or re.search(r'"target-features"="[^"]*\+s[vm]e', ir):
        return False
    without_strings = re.sub(r'"[^"]*"', "", ir)
    return "<vscale x " in without_strings or "@llvm.vscale." in without_strings
