"""Which pass lowers which op, and which must run first, from what the passes declare.

A subject is what the planner sees of an op: its name, and whether it works on tensors or has a
special form. An op on tensors has to be bufferized before a pass that makes loops or memory
accesses can take it.
"""

from __future__ import annotations

from pyopt.hints import TypeAlias
from pyopt.interfaces.bufferizable import bufferizable, declares_tensor
from pyopt.ir import ELEMENTWISE, TERMINATOR, BaseTensorType, CompileError, Operation
from pyopt.ir.dialect import loaded_dialects
from pyopt.ir.signature import Signature, signature_of
from pyopt.llvmir.tables import is_ready
from pyopt.passes.decompose.forms import (
    POISON_TENSORS,
    TENSOR_FUNCTIONS,
    TILED_LAYOUTS,
    special_form,
)
from pyopt.pipeline import PassEntry, registered_passes

BUFFERIZE = "one-shot-bufferize"
_ELEMENTWISE = "elementwise-on-tensors"  # what a pass consumes if it takes any such op
_CAST = "builtin.unrealized_conversion_cast"
_ON_TENSORS = " on tensors"
_FORMS_ON_TENSORS = {"ub.poison": POISON_TENSORS, "func.call_indirect": TENSOR_FUNCTIONS}

Subjects: TypeAlias = "dict[str, Operation]"
Work: TypeAlias = "dict[str, list[str]]"
"""The subjects that each pass is to lower, by its flag."""


def subjects_in(root: Operation) -> Subjects:
    """The subjects that are not yet ready for LLVM, each with its first op."""
    found: Subjects = {}
    seen: set[Signature] = set()  # which is all that a subject goes by
    for op in root.walk():
        if (signature := signature_of(op)) in seen:
            continue
        seen.add(signature)
        if op.name == "builtin.module" or is_ready(op):
            continue
        subject = op.name
        if has_tensors(op):
            subject += _ON_TENSORS
        elif form := special_form(op):
            subject += f" on {form.replace('-', ' ')}"
        if subject not in found:
            found[subject] = op
    return found


def has_kernels(module: Operation) -> bool:
    """Whether `module` has gpu ops that have not been compiled for a device."""
    is_possible = any(dialect.name == "gpu" for dialect in loaded_dialects())
    return is_possible and any(op.dialect_name == "gpu" for op in subjects_in(module).values())


def has_tensors(op: Operation) -> bool:
    for use in op.uses:
        if isinstance(use.value.type, BaseTensorType):
            return True
    for result in op.results:
        if isinstance(result.type, BaseTensorType):
            return True
    signature = op.attr_table.get("function_type")
    if signature is None:
        return declares_tensor(op)
    return any(
        isinstance(type, BaseTensorType) for part in signature.parts() for type in part.parts()
    )


class Routes:
    """The lowering passes as a graph, and what each has turned out to leave behind."""

    def __init__(self) -> None:
        lowerings = [pair for pair in registered_passes().items() if pair[1].consumes]
        lowerings.sort(key=lambda pair: pair[1].is_built_in)
        self._entries: dict[str, PassEntry] = dict(lowerings)
        self._consumers: dict[str, list[str]] = {}
        for flag, entry in lowerings:
            for name in entry.consumes:
                self._consumers.setdefault(name, []).append(flag)
        self._followers: dict[str, set[str]] = {}
        # By subject, the passes that left it, and whether each left the very op that it was shown.
        self._declined: dict[str, dict[str, bool]] = {}

    def _consumers_of(self, name: str) -> list[str]:
        """The passes that name an op come before those that name its dialect."""
        dialect, dot, _ = name.partition(".")
        return self._consumers.get(name, []) + (self._consumers.get(dialect, []) if dot else [])

    def candidates(self, op: Operation) -> list[str]:
        flags = self._consumers_of(op.name)
        if not has_tensors(op):
            form = special_form(op)
            return flags if form is None else self._consumers[form]
        if form := _FORMS_ON_TENSORS.get(op.name):
            return self._consumers[form]
        others = [flag for flag in flags if flag != BUFFERIZE]
        keep_tensors = [flag for flag in others if "tensor" in self._entries[flag].produces]
        plugins = [flag for flag in others if not self._entries[flag].is_built_in]
        if bufferizable.get(op) is not None and not _chooses_by_element(op):
            return [*keep_tensors, BUFFERIZE]
        if op.has_trait(ELEMENTWISE):
            return plugins + self._consumers[_ELEMENTWISE]
        if op.has_trait(TERMINATOR) and op.parent_op is not None:
            return self.candidates(op.parent_op)
        if op.regions:  # control flow, which may become some that can be bufferized
            return others
        return [flag for flag in others if flag in plugins or flag in keep_tensors]

    def assign(self, present: Subjects, may_leave_some: bool = False) -> Work:
        """Gives each subject to a pass. Raises `CompileError` for one that none takes."""
        work: Work = {}
        waiting = self._waiting_for_buffers(present)
        for subject, op in present.items():
            declined = self._declined.get(subject, {})
            flags = [flag for flag in self.candidates(op) if flag not in declined]
            # A fold may have made the op too late for the pass to see it.
            flags = flags or [flag for flag, is_final in declined.items() if not is_final]
            flags.sort(key=waiting.__contains__)
            if flags and flags[0] in waiting and not has_tensors(op):
                continue
            if flags:
                work.setdefault(flags[0], []).append(subject)
            elif not may_leave_some and not self._goes_with_parent(op):
                raise _no_route(op, list(declined))
        return work

    def _waiting_for_buffers(self, present: Subjects) -> set[str]:
        """The plugins' passes that expect some op which is on tensors to be on buffers."""
        return {
            flag
            for subject, op in present.items()
            for flag in self._consumers_of(op.name)
            if not self._entries[flag].is_built_in
            and subject not in self._declined
            and self.candidates(op) == [BUFFERIZE]
        }

    def _goes_with_parent(self, op: Operation) -> bool:
        parent = op.parent_op
        return op.has_trait(TERMINATOR) and parent is not None and bool(self.candidates(parent))

    def note_leftovers(self, flag: str, given: Subjects, present: Subjects) -> None:
        """Passes on to their next candidates the subjects that `flag` was given and has left."""
        self._declined = {s: flags for s, flags in self._declined.items() if s in present}
        for subject, op in given.items():
            if subject in present:
                self._declined.setdefault(subject, {})[flag] = present[subject] is op

    def first_of(self, work: Work) -> str:
        """The pass that no other makes work for; of several, the furthest from llvm."""

        def urgency(flag: str) -> tuple[int, bool, int]:
            awaited = sum(flag in self._after(other) for other in work if other != flag)
            return -awaited, not self._entries[flag].is_built_in, len(self._after(flag))

        flags = [flag for flag in self._entries if flag in work]
        early = [flag for flag in flags if self._needs_tensors(flag, work)]
        if not early and BUFFERIZE in work:
            early = [f for f in flags if f == BUFFERIZE or not self._entries[f].is_built_in]
        return max(early or flags, key=urgency)

    def _needs_tensors(self, flag: str, work: Work) -> bool:
        """Whether `flag` has to precede bufferization, as it takes or makes ops on tensors."""
        if TILED_LAYOUTS in self._entries[flag].consumes:  # no such buffer can be freed
            return True
        takes_them = any(subject.endswith(_ON_TENSORS) for subject in work[flag])
        return flag != BUFFERIZE and (takes_them or BUFFERIZE in self._after(flag))

    def follows_deallocation(self, flag: str, work: Work) -> bool:
        """Whether buffers must be made and freed before `flag` runs."""
        return self._entries[flag].is_built_in and not self._needs_tensors(flag, work)

    def _after(self, flag: str) -> set[str]:
        """The passes that `flag` may make work for, directly or not."""
        if flag not in self._followers:
            reached = [flag]
            for current in reached:
                reached += [f for f in self._directly_after(current) if f not in reached]
            self._followers[flag] = set(reached[1:])
        return self._followers[flag]

    def _directly_after(self, flag: str) -> set[str]:
        entry, followers = self._entries[flag], set[str]()
        for name in entry.produces:
            followers.update(self._consumers_of(_CAST if name == "llvm" else name))
        for name in entry.consumes:  # what it leaves goes to the next in line
            rivals = self._consumers_of(name)
            followers.update(rivals[rivals.index(flag) + 1 :])
        return followers


def _chooses_by_element(op: Operation) -> bool:
    """Whether `op` is elementwise in its first operand too, which no buffer can express."""
    return op.has_trait(ELEMENTWISE) and isinstance(op.uses[0].value.type, BaseTensorType)


def _no_route(op: Operation, declined: list[str]) -> CompileError:
    if op.name == _CAST:
        source, target = (", ".join(map(str, types)) for types in (op.operand_types, op.types))
        return op.plain_error(f"cannot lower '{op.name}': no pass turns '{source}' into '{target}'")
    subject = f"'{op.name}'{_ON_TENSORS if has_tensors(op) else ''}"
    if declined:
        tried = " and ".join(f"--{flag}" for flag in declined)
        return op.plain_error(f"cannot lower {subject} to LLVM: {tried} left it as it is")
    error = op.plain_error(f"cannot lower {subject} to LLVM: no pass consumes it")
    return error.note(f'a plugin can register one, with consumes="{op.name}"')
