"""--lower-to-llvm: chooses each pass from the ops that the passes before it have left."""

from __future__ import annotations

import sys

from pyopt import hooks
from pyopt.hints import ClassVar
from pyopt.ir import CompileError, Operation
from pyopt.ir.dialect import is_built_in
from pyopt.passes.bufferization.deallocation.pipeline import CLEANUP
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.lowering.ownership import Ownership
from pyopt.passes.lowering.routes import BUFFERIZE, Routes, has_kernels, subjects_in
from pyopt.passes.transform.schedule import has_schedule
from pyopt.pipeline import Pass, Pipeline, create_pass, option
from pyopt.rewrite import Rewriter
from pyopt.rewrite.regions import erase_unreachable_blocks
from pyopt.transforms.stack import MAY_USE_STACK, repeated_stack_users

# Where a pass's defaults would lose accuracy, or leave work undone.
_OPTIONS = {
    BUFFERIZE: "bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map allow-return-allocs-from-loops",
    "convert-math-to-llvm": "approximate-log1p=false",
    "convert-vector-to-scf": "full-unroll",  # or a loop grows the stack with every transfer
}
_NOT_IN_MLIR = (
    "apply-schedule",
    "convert-amx-to-llvm",
    "convert-arm-sve-to-llvm",
    "convert-x86vector-to-llvm",
    "run-kernels-on-cpu",
    "hoist-stack-buffers",
    "decompose-",
    "emulate-small-floats",
    "linalg-decompose-softmax",
    "lower-arm-sme",
)
_MOST_RUNS = 8  # of one pass; more means that some passes undo each other
_MOST_NAMES = 4  # in one line of the explanation


class LowerToLLVMPipeline(Pass, name="lower-to-llvm"):
    """Choose and run the passes that lower everything to llvm."""

    anchor = "builtin.module"
    stops_at_buffers: ClassVar[bool] = False
    explain: bool = option(default=False, help="Print the passes on stderr, with the reasons.")

    def run(self, op: Operation) -> None:
        self._steps: list[tuple[str, str]] = []
        try:
            self._lower(op)
        finally:
            if self.explain:
                sys.stderr.write(_explanation(self._steps))

    def _lower(self, module: Operation) -> None:
        if has_schedule(module):
            self._apply(module, "apply-schedule", "runs the transform script, and removes it")
        if has_kernels(module):
            self._apply(module, "run-kernels-on-cpu", "lowers the gpu dialect")
        present = subjects_in(module)
        if not all(is_built_in(op.dialect_name) for op in present.values()):
            hooks.installed_plugins().load_passes()
        if present and self._prune(module):
            present = subjects_in(module)
        routes = Routes()
        runs: dict[str, int] = {}
        has_managed_memory = False
        while work := routes.assign(present, may_leave_some=self.stops_at_buffers):
            flag = routes.first_of(work)
            if not has_managed_memory and routes.follows_deallocation(flag, work):
                has_managed_memory = True
                self._manage_memory(module, work.get(BUFFERIZE, []))
                if self.stops_at_buffers:
                    return
                present = subjects_in(module)
                continue
            runs[flag] = runs.get(flag, 0) + 1
            if runs[flag] > _MOST_RUNS:
                raise _endless(present[work[flag][0]], flag)
            if not MAY_USE_STACK.isdisjoint(work[flag]) and repeated_stack_users(module):
                self._apply(module, "hoist-stack-buffers", "keeps loops from growing the stack")
            given = {subject: present[subject] for subject in work[flag]}
            self._apply(module, flag, f"lowers {_listed(work[flag])}")
            present = subjects_in(module)
            if any(subject in present for subject in given) and self._prune(module):
                present = subjects_in(module)
            routes.note_leftovers(flag, given, present)

    def _prune(self, module: Operation) -> bool:
        """Erases the blocks that are never reached, which conversions pass over."""
        has_any = erase_unreachable_blocks(module.regions[0], Rewriter())
        if has_any:
            self._steps.append(("", "erases unreachable blocks"))
        return has_any

    def _manage_memory(self, module: Operation, on_tensors: list[str]) -> None:
        """Bufferizes, and frees the buffers that the program does not look after itself."""
        ownership = Ownership(module, is_on_tensors=bool(on_tensors))
        if ownership.has_manual_buffers:
            for flag in ownership.manual_lowerings:
                self._apply(module, flag, "spells out the program's own allocations")
            ownership.mark_manual_buffers()
        if on_tensors:
            self._apply(module, BUFFERIZE, f"lowers {_listed(on_tensors)}")
        has_late_tasks = ownership.is_automatic and ownership.has_late_tasks()
        if ownership.is_ordinary and not has_late_tasks:
            self._apply(module, "buffer-deallocation-pipeline", "frees the buffers")
        elif ownership.is_automatic:
            self._free_some(module, ownership)
        if has_late_tasks:
            from pyopt.passes.async_.buffers import share_buffers_with_tasks

            self._steps.append(("", "keeps each buffer until its tasks have ended"))
            share_buffers_with_tasks(module)

    def _free_some(self, module: Operation, ownership: Ownership) -> None:
        """No flag says which buffers to leave alone, so the explanation has only a comment."""
        self._steps.append(("", "frees the buffers that the program does not manage itself"))
        for function in ownership.automatic_functions():
            self.run_pipeline("canonicalize", function)
            ownership.free_buffers(function)
        for flag in CLEANUP:
            self._apply(module, flag, "tidies up after that")

    def _apply(self, module: Operation, flag: str, reason: str) -> None:
        options = _OPTIONS.get(flag, "")
        reason += " (pyopt only)" if flag.startswith(_NOT_IN_MLIR) else ""
        self._steps.append((f'--{flag}="{options}"' if options else f"--{flag}", reason))
        step = create_pass(flag, options)
        if isinstance(step, LowerToLLVM):
            step.follows_layout = True  # or each would choose its own width for index
        self.run_pipeline(Pipeline(module.name, [step]), module)


def _endless(op: Operation, flag: str) -> CompileError:
    return op.plain_error(f"cannot lower '{op.name}': it comes back each time --{flag} has run")


def _listed(subjects: list[str]) -> str:
    rest = len(subjects) - _MOST_NAMES
    return ", ".join(subjects[:_MOST_NAMES]) + (f" and {rest} more" if rest > 0 else "")


def _explanation(steps: list[tuple[str, str]]) -> str:
    """A flag a line, each with its reason as a shell comment."""
    if not steps:
        return "# nothing to lower\n"
    return "".join(f"{flag:<37} # {reason}\n" for flag, reason in steps)
