"""The instrument: keeps what each function did, and compares after every pass."""

from __future__ import annotations

from pyopt.calling.exports import is_public
from pyopt.calling.scalars import UnsupportedTypeError
from pyopt.debugging.checking.comparison import difference, may_round_differently
from pyopt.debugging.checking.data import Trial
from pyopt.debugging.checking.execution import BuildError, Outcome, Program
from pyopt.debugging.checking.signatures import Signature
from pyopt.debugging.checking.symbols import Symbols, is_harmless
from pyopt.debugging.observer import Observer, Turn
from pyopt.debugging.snapshot import is_valid
from pyopt.dialects import llvm
from pyopt.hints import Callable, Iterator
from pyopt.interfaces.functions import Function
from pyopt.ir import CompileError, Diagnostic, Operation, Type, current_context
from pyopt.pipeline import Pass, PassManager, Pipeline, reproducer
from pyopt.syntax.builtin_printer import symbol_text

_SLOWDOWN = 20  # a call that was within this factor of the time limit may honestly exceed it


class _Baseline:
    """What a function did when it last ran, and the `module` that it ran in."""

    def __init__(self, signature: Signature, lowered_type: Type, module: Operation) -> None:
        self.signature = signature
        self.lowered_type = lowered_type
        self.module = module
        self.outcomes: dict[Trial, Outcome] = {}
        self.turns: list[Turn] = []  # those that have changed it since


class _Subject:
    """A public function."""

    def __init__(self, function: Function) -> None:
        self.name = function.symbol
        self.location = function.location
        self.baseline: _Baseline | None = None
        self.is_tolerant = False
        self.is_stuck = False  # it cannot run at present, and the user has been told
        self.was_run = False


class PassChecker(Observer):
    """Raises `CompileError` after the first pass that changes what a function of `module` does.

    A private function runs only through its callers: passes may rely on how those call it.
    `save` writes a reproducer and returns its path.
    """

    def __init__(self, module: Operation, seconds: float, save: Callable[[str], str]) -> None:
        super().__init__()
        if module.name != "builtin.module":
            raise CompileError(module.location, "--check-passes needs a module as its input")
        self._module = module
        self._seconds = seconds
        self._save = save
        self._symbols = Symbols(module)
        self._passes: set[object] = set()
        self._when = ""  # the last pass, for messages
        self._has_failed = False
        self._with_script = module  # as it was before the last script began
        functions = [op for op in module.find(Function) if op.dialect_name != "transform"]
        self._all = self._choose_subjects(functions)
        self._subjects = {subject.name: subject for subject in self._all}
        self._run(self._all, module.clone())

    def finish(self) -> None:
        """Says how much was checked."""
        count, passes = sum(subject.was_run for subject in self._all), len(self._passes)
        message = (
            f"ran {count} function{'' if count == 1 else 's'} around "
            f"{passes} pass{'' if passes == 1 else 'es'}: no result changed"
        )
        if not count:
            message = "no function could be run, so no pass was checked"
        severity = "remark" if count else "warning"
        current_context().report(Diagnostic(severity, self._module.location, message))

    def _choose_subjects(self, functions: list[Function]) -> list[_Subject]:
        defined = [function for function in functions if not function.is_declaration]
        external = {f.symbol for f in functions if f.is_declaration}
        unsafe = {name for name in external if not is_harmless(name)}
        subjects = []
        for function in defined:
            if function.parent_op is self._module and is_public(function):
                subject = _Subject(function)
                if calls := unsafe.intersection(self._symbols.needed_by([subject.name])):
                    self._warn(subject, f"it calls the external {symbol_text(min(calls))}")
                else:
                    subjects.append(subject)
        reached = self._symbols.needed_by(subject.name for subject in subjects)
        for function in defined:
            if function.parent_op is not self._module:
                self._warn(_Subject(function), "it is in a nested module")
            elif not is_public(function) and function.symbol not in reached:
                self._warn(_Subject(function), "it is private, and no checked function calls it")
        return subjects

    def _warn(self, subject: _Subject, reason: str, what: str = "") -> None:
        message = f"cannot check {what}{symbol_text(subject.name)}{self._when}: {reason}"
        current_context().report(Diagnostic("warning", subject.location, message))

    def before_pass(self, step: Pass, op: Operation) -> None:
        super().before_pass(step, op)
        if step.flag == "transform-interpreter":
            self._with_script = self._module.clone()

    def after_turn(self, turn: Turn) -> None:
        self._has_failed |= turn.has_failed and turn.transform is None  # a script may go on
        if self._has_failed:
            return
        if not turn.is_partial:
            self._passes.add(turn.author)
        self._when = f" after {turn.title}"
        names = self._symbols.update(turn.op)
        affected = [self._subjects[name] for name in sorted(names) if name in self._subjects]
        if not affected:
            return
        for subject in affected:
            if subject.baseline:
                subject.baseline.turns.append(turn)
        if not is_valid(turn.op):
            for subject in affected:
                self._set_aside(subject, "the IR is invalid")
        elif turn.op is self._module:
            self._run(affected, self._module.clone())
        else:  # a copy of the whole module for each function would take quadratic time
            self._run(affected, self._symbols.extract([subject.name for subject in affected]))

    def _set_aside(self, subject: _Subject, reason: str) -> None:
        """Its baseline stays, to be compared with once it can run again."""
        if not subject.is_stuck:
            self._warn(subject, reason)
        subject.is_stuck = True

    def _run(self, subjects: list[_Subject], module: Operation) -> None:
        """Runs `subjects` as they are now. `module` is a copy, for their baselines."""
        signatures = {s: signature for s in subjects if (signature := self._signature(s))}
        # One build for all is fastest, but those that failed last time would spoil it.
        groups = [{s: signature} for s, signature in signatures.items() if s.is_stuck]
        groups.insert(0, {s: signature for s, signature in signatures.items() if not s.is_stuck})
        for group in filter(None, groups):
            for program, built in self._build(group):
                for subject, signature in built.items():
                    self._compare(subject, signature, program, module)
                program.close()

    def _signature(self, subject: _Subject) -> Signature | None:
        function, baseline = self._symbols.function(subject.name), subject.baseline
        if function is None or function.is_declaration or not is_public(function):
            self._warn(self._subjects.pop(subject.name), "it is no longer a public function")
            return None
        # Once it is lowered, only the earlier signature says which arguments form a memref.
        lowered_type = function.function_type if isinstance(function, llvm.Func) else None
        if baseline and lowered_type is baseline.lowered_type:
            return baseline.signature
        try:
            signature = Signature(function)
        except UnsupportedTypeError as error:
            self._set_aside(subject, str(error))
            return None
        if baseline and not signature.is_like(baseline.signature):
            self._warn(subject, "its signature has changed", what="the change to ")
            subject.baseline = None
        return signature

    def _build(
        self, group: dict[_Subject, Signature]
    ) -> Iterator[tuple[Program, dict[_Subject, Signature]]]:
        """Halves a group that cannot be built until it finds the functions at fault."""
        members = list(group.items())
        try:
            program = Program(self._symbols.extract([s.name for s in group]), [*group.values()])
        except BuildError as error:
            if len(members) == 1:
                self._set_aside(members[0][0], str(error))
                return
            yield from self._build(dict(members[: len(members) // 2]))
            yield from self._build(dict(members[len(members) // 2 :]))
        else:
            yield program, group

    def _compare(
        self, subject: _Subject, signature: Signature, program: Program, module: Operation
    ) -> None:
        old = subject.baseline
        new = _Baseline(signature, program.lowered_types[subject.name], module)
        reason, excuse = "its arguments are too large", ""
        for trial in old.outcomes if old else signature.trials():
            outcome = program.call(signature, trial, self._seconds)
            if old and (verdict := self._judge(subject, old, trial, outcome)):
                reason = excuse = verdict
            elif outcome.failure:
                reason = f"on generated inputs it {outcome.failure}"
            else:
                new.outcomes[trial] = outcome
            if outcome.has_timed_out and not old:
                break  # the later trials are larger
        if not new.outcomes:
            self._warn(self._subjects.pop(subject.name), reason)
            return
        if excuse:
            self._warn(subject, excuse, what="some inputs to ")
        subject.baseline, subject.is_stuck, subject.was_run = new, False, True
        subject.is_tolerant = subject.is_tolerant or any(
            may_round_differently(op)
            for symbol in self._symbols.needed_by([subject.name]).values()
            for op in symbol.walk()
        )

    def _judge(self, subject: _Subject, old: _Baseline, trial: Trial, outcome: Outcome) -> str:
        """Raises if the pass is to blame for a difference, and otherwise says what is."""
        expected = old.outcomes[trial]
        found = difference(expected, outcome, subject.is_tolerant)
        if found is None:
            return ""
        if outcome.has_timed_out and expected.seconds * _SLOWDOWN > self._seconds:
            return f"it {outcome.failure}"
        if self._is_undefined(subject, old, trial):
            return "its result was undefined, and has changed"
        self._has_failed = True
        raise self._accusation(subject, old, trial, found)

    def _is_undefined(self, subject: _Subject, old: _Baseline, trial: Trial) -> bool:
        try:
            program = Program(Symbols(old.module).extract([subject.name]), [old.signature], True)
        except BuildError:
            return False
        again = program.call(old.signature, trial, self._seconds * _SLOWDOWN)
        program.close()
        return difference(old.outcomes[trial], again, subject.is_tolerant) is not None

    def _accusation(
        self, subject: _Subject, old: _Baseline, trial: Trial, found: tuple[str, str]
    ) -> CompileError:
        titles = list(dict.fromkeys(turn.title for turn in old.turns))
        culprit = titles[0] if len(titles) == 1 else f"one of {', '.join(titles)}"
        lines = [f"{culprit} changed what {symbol_text(subject.name)} does"]
        lines += [f"argument {i}: {data}" for i, data in enumerate(old.signature.inputs(trial))]
        lines += [f"before: {found[0]}", f"after:  {found[1]}"]
        module = self._with_script if old.turns[0].transform else old.module
        path = self._save(reproducer.render(PassManager(), _pipeline(old.turns), module))
        error = CompileError(subject.location, "\n  ".join(lines))
        return error.note(f"to see it again, use --run-reproducer --check-passes on {path}")


def _pipeline(turns: list[Turn]) -> Pipeline:
    steps = {turn.step: reproducer.reaching(turn.step, turn.op) for turn in turns}
    return Pipeline(steps=[step for pipeline in steps.values() for step in pipeline.steps])
