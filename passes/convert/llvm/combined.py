"""Passes that lower several dialects to llvm in one conversion."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects import func
from pyopt.dialects.llvm.sizes import sizes_at
from pyopt.hints import Collection
from pyopt.ir import UNIT, Operation
from pyopt.ir.dialect import find_dialect
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.llvm.c_interface import EMIT_C_INTERFACE
from pyopt.pipeline import option
from pyopt.pipeline.registry import registered_passes
from pyopt.rewrite import PatternSet, Target, convert
from pyopt.transforms.stack import large_stack_users, limit_stack_in_branches


class ConvertToLLVM(LowerToLLVM, name="convert-to-llvm"):
    """Apply every direct lowering to llvm at once."""

    display_name = "ConvertToLLVMPass"
    filter_dialects: list[str] = option(default=(), help="Lower only these dialects.")
    allow_pattern_rollback: bool = option(default=True, help="Has no effect.")
    dynamic: bool = option(default=False, help="Make index as wide as the data layout says.")

    def index_width(self, op: Operation) -> int:
        return sizes_at(op).index_width if self.dynamic else super().index_width(op)

    def run(self, op: Operation) -> None:
        for name in self.filter_dialects:
            if find_dialect(name) is None:
                raise op.plain_error(f"dialect not loaded: {name}")
        present = {nested.dialect_name for nested in op.walk()}
        if "cf" in present and not self.filter_dialects:
            limit_stack_in_branches(large_stack_users(op))
        lower_dialects(op, self.filter_dialects or with_by_products(present), self)


class LowerHostToLLVM(LowerToLLVM, name="lower-host-to-llvm"):
    """Lower arith, memref and func, and give every function a C interface."""

    anchor = "builtin.module"
    display_name = "LowerHostCodeToLLVMPass"

    def run(self, op: Operation) -> None:
        for nested in op.walk():
            if nested.name in ("gpu.launch_func", "gpu.module", "spirv.module"):
                raise nested.error("is not supported: kernels are not linked to the host's code")
        for function in op.regions[0].ops:
            if isinstance(function, func.Func):
                function.set_attr(EMIT_C_INTERFACE, UNIT)
        lower_dialects(op, {"arith", "func", "memref"}, self)


def with_by_products(dialects: set[str]) -> set[str]:
    """`dialects`, and those whose ops their lowerings create on the way."""
    entries = [entry for entry in registered_passes().values() if "llvm" in entry.produces]
    return dialects.union(*[e.produces for e in entries if dialects.intersection(e.consumes)])


def lowerings_of(dialects: Collection[str]) -> PatternSet:
    """The lowerings of all passes that turn one of `dialects` into llvm."""
    lowerings = PatternSet()
    for entry in registered_passes().values():
        if "llvm" in entry.produces and any(name in dialects for name in entry.consumes):
            kind = entry.load()
            if issubclass(kind, LowerToLLVM):
                lowerings |= kind.lowerings
    return lowerings


def lower_dialects(op: Operation, dialects: Collection[str], running: LowerToLLVM) -> None:
    target = Target().legal("llvm", UnrealizedCast)
    convert(op, lowerings_of(dialects), target, running.types(op), options=running)
