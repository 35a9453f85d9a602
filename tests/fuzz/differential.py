"""Checks batches of generated programs, and narrows a failure down to one program.

Starting a process costs more than checking a program, so a batch of programs shares one module and
one random pipeline. The pipeline depends on the batch's number alone, so that any program can be
checked again by itself.
"""

from __future__ import annotations

import difflib
import itertools
import tempfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tests.fuzz.profiles import PROFILES, plain
from tests.fuzz.profiles.heap import CLEAN_HEAP_REPORT
from tests.fuzz.tools import Toolchain, ToolError, pipeline_flag, run

BATCH_SIZE = 20


@dataclass(frozen=True)
class Setup:
    """What is tested, and against what."""

    tools: Toolchain
    reference: Toolchain | None = None
    # Replaces the random pipelines.
    passes: tuple[str, ...] | None = None
    # Passes whose text contains one of these are left out of the random pipelines.
    excluded: tuple[str, ...] = ()


@dataclass(frozen=True)
class Failure:
    check: str
    profile: str
    seeds: range
    passes: list[str]
    detail: str

    @property
    def is_textual(self):
        """Whether only the printed IR differs from the reference's."""
        return self.check in TEXT_CHECKS

    def __str__(self):
        seeds = f"seed {self.seeds[0]}" + (f" to {self.seeds[-1]}" if self.seeds[1:] else "")
        return f"{self.profile} {seeds}: {self.check} [{','.join(self.passes)}]\n{self.detail}"


def difference(expected, actual):
    """The start of a diff, or nothing for equal texts."""
    if expected == actual:
        return ""
    lines = difflib.unified_diff(
        expected.splitlines(), actual.splitlines(), "expected", "actual", n=1, lineterm=""
    )
    return "\n".join(itertools.islice(lines, 30)) or "the line ends differ"


class Trial:
    """One module and its checks. A check returns what is wrong, or nothing."""

    def __init__(self, setup, profile, seeds):
        self.setup, self.profile, self.seeds = setup, profile, seeds
        self.tools, self.reference = setup.tools, setup.reference
        self.source = profile.module(seeds)
        drawn = profile.random_passes(seeds[0] // BATCH_SIZE)
        allowed = [text for text in drawn if not any(name in text for name in setup.excluded)]
        self.passes = allowed if setup.passes is None else list(setup.passes)

    def _output(self, tools, passes):
        return tools.execute(tools.optimize(self.source, passes))

    @cached_property
    def printed(self):
        return self.tools.optimize(self.source)

    @cached_property
    def lowered(self):
        return self.tools.optimize(self.source, self.profile.cautious_lowering)

    @cached_property
    def output(self):
        return self.tools.execute(self.lowered)

    def runs(self):
        return "" if self.output else "nothing was printed"

    def round_trip(self):
        return difference(self.printed, self.tools.optimize(self.printed))

    def result_after_passes(self):
        output = self._output(self.tools, self.profile.lowering_after(self.passes))
        return difference(self.output, output)

    def result_at_o3(self):
        return difference(self.output, self.tools.execute(self.lowered, level=3))

    def result_in_place(self):
        if not self.profile.bufferization:
            return ""
        return difference(self.output, self._output(self.tools, self.profile.lowering_after([])))

    def result_in_c(self):
        if self.profile is not plain.PROFILE:
            return ""
        # C needs each function declared before its first call.
        declared = plain.SUPPORT + self.source.replace(plain.SUPPORT, "")
        translate = [str(Path(self.tools.opt[0]).with_name("pytranslate")), "--mlir-to-cpp"]
        passes = ["convert-to-emitc", "reconcile-unrealized-casts"]
        outputs = []
        for more in ([], ["form-expressions"]):
            code = run(translate, self.tools.optimize(declared, passes + more))
            with tempfile.TemporaryDirectory() as folder:
                program = f"{folder}/program"
                code = code.replace("void main()", "void start()") + "int main() { start(); }"
                run(["cc", "-xc", "-", "-ffp-contract=off", "-o", program], plain.RUNTIME + code)
                outputs.append(run([program], ""))
        return difference(self.output * 2, "".join(outputs))

    def check_passes(self):
        """--check-passes blames no pass, in the random pipeline or in the lowering."""
        flags = ["--check-passes", pipeline_flag(self.profile.lowering_after(self.passes))]
        run([*self.tools.opt, *flags], self.source)
        return ""

    def heap(self):
        """Other lowerings print the same report, or else fail the check of their results."""
        if not self.profile.bufferization or self.output.endswith(CLEAN_HEAP_REPORT):
            return ""
        leaks, bad_frees = self.output.split()[-2:]
        return f"{leaks} blocks leaked, {bad_frees} frees of what was not a live block"

    def reference_result(self):
        if self.reference is None or not self.profile.runs_on_reference:
            return ""
        # In place it sometimes miscompiles, and with `copy-before-write` it can crash or hang.
        output = self.output
        for lowering in (self.profile.lowering_after([]), self.profile.cautious_lowering):
            # Its `arith-expand` can pick the wrong zero for `maximumf`; LLVM's intrinsic does not.
            passes = [text for text in lowering if text != "arith-expand"]
            try:
                expected = self._output(self.reference, passes)
            except ToolError:
                return ""  # The reference's own faults are not ours.
            if expected == output:
                break
        return difference(expected, output)

    def reference_text(self):
        if self.reference is None or not self.profile.runs_on_reference:
            return ""
        return difference(self.reference.optimize(self.source), self.printed)

    def reference_text_after_passes(self):
        if self.reference is None:
            return ""
        try:
            texts = [t.optimize(self.source, self.passes) for t in (self.reference, self.tools)]
        except ToolError:
            # The reference lacks a pass or crashed, or `result_after_passes` reports our failure.
            return ""
        # The order in which the reference bufferizes functions varies from run to run.
        reruns = (self.reference.optimize(self.source, self.passes) for _ in range(3))
        if texts[0] == texts[1] or any(text != texts[0] for text in reruns):
            return ""
        return difference(*texts)

    def problem(self, check):
        try:
            return getattr(self, check)()
        except ToolError as error:
            return str(error)[:2000]


TEXT_CHECKS = ("reference_text", "reference_text_after_passes")
DEFAULT_CHECKS = (
    *("runs", "round_trip", "result_after_passes", "result_in_place", "heap", "result_in_c"),
    *("reference_result", *TEXT_CHECKS),
)
# Comparing optimisation levels tests the generator: undefined behaviour shows as a difference.
ALL_CHECKS = (*DEFAULT_CHECKS, "result_at_o3", "check_passes")


def narrow(trial, check, detail):
    """Halves a failing batch for as long as one half fails by itself."""
    while len(trial.seeds) > 1:
        middle = len(trial.seeds) // 2
        for seeds in trial.seeds[:middle], trial.seeds[middle:]:
            half = Trial(trial.setup, trial.profile, seeds)
            if problem := half.problem(check):
                trial, detail = half, problem
                break
        else:
            break
    return Failure(check, trial.profile.name, trial.seeds, trial.passes, detail)


def check_batch(setup, profile_name, seeds, checks=DEFAULT_CHECKS):
    """For each check that the batch fails, its first failing program."""
    trial = Trial(setup, PROFILES[profile_name], seeds)
    failures = []
    for check in checks:
        if detail := trial.problem(check):
            failures.append(narrow(trial, check, detail))
            if check == "runs":  # The other checks would only repeat it.
                break
    return failures


def batches(seeds, size=BATCH_SIZE):
    """Cuts a range of seeds at the multiples of `size`."""
    for start in range(seeds.start - seeds.start % size, seeds.stop, size):
        yield range(max(start, seeds.start), min(start + size, seeds.stop))
