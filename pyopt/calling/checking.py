"""Makes a module's calls raise an exception where they would otherwise harm the process."""

from __future__ import annotations

from pyopt.calling.callbacks import guard_callbacks
from pyopt.dialects import bufferization, llvm, memref
from pyopt.ir import I1, I64, Operation
from pyopt.passes.convert.llvm.cf import ConvertCfToLLVM
from pyopt.passes.convert.llvm.memref.base import FinalizeMemRefToLLVM
from pyopt.passes.convert.llvm.runtime import call
from pyopt.passes.optimize.runtime import RETURN_ARENA, RUN_TASKS, TAKE_ARENA
from pyopt.pipeline import Instrument, Pass, PassManager, parse_pipeline, registered_passes
from pyopt.rewrite import Builder
from pyopt.transforms.checks import insertion
from pyopt.transforms.checks.checker import Failures
from pyopt.transforms.checks.choices import restore_choices

# What pyopt makes of a checked op of these dialects needs no checks of its own.
_CHECKED_DIALECTS = {
    *("affine", "arith", "bufferization", "builtin", "cf", "complex", "func", "index", "linalg"),
    *("math", "memref", "scf", "tensor", "ub", "vector", "elementwise-on-tensors"),
}
_RUNTIME = {
    "pyopt_call": (I64, llvm.PTR, llvm.PTR),
    "pyopt_call_back": (llvm.VOID, llvm.PTR, llvm.PTR),
    "pyopt_require": (llvm.VOID, I1, I64, I64, I64),
    "pyopt_guard_tasks": (llvm.VOID, llvm.PTR, llvm.PTR, llvm.PTR, I64),
    "pyopt_allocate": (llvm.PTR, I64, I64),
    "pyopt_free": (llvm.VOID, llvm.PTR),
    "pyopt_own": (llvm.VOID, llvm.PTR, I64, I64),
    "pyopt_disown": (llvm.VOID, llvm.PTR),
    "pyopt_share": (llvm.VOID, llvm.PTR),
    "pyopt_is_allocated": (I1, llvm.PTR),
    "pyopt_need_no_stack": (llvm.VOID, llvm.PTR, I64),
    "pyopt_need_stack": (llvm.VOID, I64, I64),
}


class Checks(Instrument):
    """Checks `module` now, and then what its lowering adds. `names` has its renamed functions."""

    def __init__(self, module: Operation, names: dict[str, str]) -> None:
        self.failures = Failures()
        self._module = module
        self._names = {new: old for old, new in names.items()}
        self._has_stack_buffers = bool(module.find(memref.Alloca))
        self._before: list[set[Operation]] = []
        restore_choices(module)
        insertion.check_ops(module, module.walk(), self.failures, self._names)
        if module.find(bufferization.Dealloc):  # which frees under conditions of its own
            pipeline = parse_pipeline("bufferization-lower-deallocations", module.name)
            PassManager(verify_each=False).run(pipeline, module)
        insertion.check_lifetimes(module, self.failures, self._names)

    def before_pass(self, step: Pass, op: Operation) -> None:
        if not self._module.encloses(op):
            return  # a pass is evaluating constants
        if isinstance(step, ConvertCfToLLVM):
            insertion.check_assertions(op, self.failures)
        elif isinstance(step, FinalizeMemRefToLLVM):
            insertion.check_alignments(op, self.failures)
            step.use_generic_functions = True  # to tell these calls from the program's own
        elif _adds_unchecked_ops(step):
            self._before.append(set(op.walk()))

    def after_pass(self, step: Pass, op: Operation) -> None:
        if self._module.encloses(op) and _adds_unchecked_ops(step):
            old = self._before.pop()
            added = [each for each in op.walk() if each not in old]
            insertion.check_ops(op, added, self.failures, self._names)

    def finish(self, entries: list[llvm.Func], callbacks: set[str]) -> None:
        """To be called once the module is in the llvm dialect."""
        insertion.check_memory(self._module, self.failures)
        for entry in entries if self._has_stack_buffers else ():
            insertion.check_returned_buffers(entry, self.failures)
        for op in self._module.find(llvm.Call):
            if op.callee == TAKE_ARENA:
                insertion.own(op.result, op.operands[0], self.failures)
            elif op.callee == RETURN_ARENA:
                call(Builder(op), "pyopt_disown", op.operands[:1])
        if self.failures:
            guard_callbacks(self._module, callbacks)
        guard_calls(self._module, entries, self.failures)


def guard_calls(module: Operation, entries: list[llvm.Func], failures: Failures) -> None:
    """Has a failure end the call of an entry point, in a module that is in the llvm dialect."""
    for op in module.find(llvm.Call) if failures else ():
        if op.callee == RUN_TASKS:
            pool = (b := Builder(op)).emit(llvm.AddressOf(RUN_TASKS, type=llvm.PTR))
            call(b, "pyopt_guard_tasks", [pool, *op.operands])
            op.erase()
    for entry in entries if failures else ():
        _guard(entry)
    _declare_runtime(module)


def _guard(entry: llvm.Func) -> None:
    """Puts in the place of `entry` a function that also returns the number of the failure."""
    b, name = Builder(entry), entry.sym_name
    entry.sym_name, entry.linkage = f"{name}.unguarded", "internal"
    guarded = b.insert(llvm.Func(name, llvm.FunctionType(I64, (llvm.PTR,))))
    b.at_end(guarded.add_entry_block())
    address = b.emit(llvm.AddressOf(entry.sym_name, type=llvm.PTR))
    number = call(b, "pyopt_call", [address, *guarded.body.arguments], I64)
    b.insert(llvm.Return(number.result))


def _declare_runtime(module: Operation) -> None:
    b, called = Builder(), {op.callee for op in module.find(llvm.Call)}
    b.at_end(module.regions[0].entry)
    for name, (result, *inputs) in _RUNTIME.items():
        if name in called:
            b.insert(llvm.Func(name, llvm.FunctionType(result, tuple(inputs))))


def _adds_unchecked_ops(step: Pass) -> bool:
    entry = registered_passes().get(step.flag)
    if entry is None or not entry.is_built_in or step.flag.startswith("decompose-"):
        return True
    return any(name.partition(".")[0] not in _CHECKED_DIALECTS for name in entry.consumes)
