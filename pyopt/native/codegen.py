"""From LLVM IR text to an optimised module, and on to an object file, assembly or bitcode."""

from __future__ import annotations

import re

from llvmlite import binding as llvm

from pyopt.hints import Callable, Literal, TypeAlias, TypeVar
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import run_llvm
from pyopt.machine.target import Target
from pyopt.native.runtime import link_runtime

T = TypeVar("T")

OutputKind: TypeAlias = Literal["object", "asm", "bitcode"]

_DEFAULT_CODEGEN_LEVEL = 2
_LLVM_OPTIONS = [
    "-disable-auto-upgrade-debug-info",  # which verifies while parsing, and aborts on failure
    "-enable-matrix",
]


def emit(ir: str, kind: OutputKind, target: Target, opt_level: int | None = None) -> bytes:
    """Compiles a module, with the runtime functions that it calls.

    Without an `opt_level` from 0 to 3 the IR is not optimised but the code generator does its
    usual work, as in llc and mlir-runner.
    """

    def work(compilation: Compilation) -> bytes:
        compilation.link_runtime()
        compilation.optimize()
        return compilation.emit(kind)

    return compile_isolated(ir, target, opt_level, work)


def compile_isolated(
    ir: str, target: Target, opt_level: int | None, work: Callable[[Compilation], T]
) -> T:
    """Gives `work` the parsed module in a child process, where LLVM is free to abort."""
    if opt_level not in (None, 0, 1, 2, 3):
        raise NativeError(f"the optimisation level must be 0, 1, 2 or 3, not {opt_level}")
    if _needs_scalable_vectors(ir) and not target.has_scalable_vectors():
        raise NativeError(
            f"scalable vectors need SVE, which this {target.architecture} target lacks; "
            "compile with --mtriple=aarch64 --mattr=+sve"
        )
    return run_llvm(lambda: work(Compilation(ir, target, opt_level))).value


class Compilation:
    """One verified module on its way through LLVM. It exists only in a child process."""

    def __init__(self, ir: str, target: Target, opt_level: int | None) -> None:
        for option in _LLVM_OPTIONS:
            llvm.set_option("pyopt", option)
        self._uses_bfloat = "bfloat" in ir
        self._opt_level = opt_level or 0
        self._machine = target.machine(_DEFAULT_CODEGEN_LEVEL if opt_level is None else opt_level)
        self.module = _parse(ir)
        self.module.triple = target.triple
        self.module.data_layout = str(self._machine.target_data)

    def link_runtime(self, is_defined_elsewhere: Callable[[str], bool] = lambda _: False) -> None:
        """Defines the runtime functions that the module declares."""
        wanted = [
            function.name
            for function in self.module.functions
            if function.is_declaration and not is_defined_elsewhere(function.name)
        ]
        link_runtime(self.module, wanted, bfloat=self._uses_bfloat)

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


def _needs_scalable_vectors(ir: str) -> bool:
    """Whether the module uses them without turning SVE on by a function attribute."""
    if "vscale" not in ir or re.search(r'"target-features"="[^"]*\+s[vm]e', ir):
        return False
    without_strings = re.sub(r'"[^"]*"', "", ir)
    return "<vscale x " in without_strings or "@llvm.vscale." in without_strings
