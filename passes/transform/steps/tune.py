"""Follows the choices that a tuner has made."""

from __future__ import annotations

from pyopt.dialects.transform.extensions.tune import Alternatives, Knob
from pyopt.ir import CompileError, IntegerAttr
from pyopt.passes.transform.interpreter import Interpreter, Lists, steps


def _undecided(step: Knob | Alternatives, missing: str) -> CompileError:
    message = f'non-deterministic choice "{step.label}" is only resolved through providing a'
    return CompileError(step.location, f"{message} {missing}")


@steps.on(Knob)
def knob(step: Knob, run: Interpreter) -> Lists:
    if step.selected is None:
        raise _undecided(step, "`selected` attr")
    return [[step.selected]]


@steps.on(Alternatives)
def alternatives(step: Alternatives, run: Interpreter) -> Lists:
    handle, count = step.selected_region_param, len(step.alternatives)
    if handle is None and step.selected_region_attr is None:
        raise _undecided(step, "`selected_region` attr/param")
    given = run.params(handle) if handle else [step.selected_region_attr]
    if len(given) != 1 or not isinstance(choice := given[0], IntegerAttr):
        listed = ", ".join(map(str, given))
        message = f"param should hold exactly one integer attribute, got: {listed}"
        raise CompileError(step.location, message)
    if not 0 <= choice.value < count:
        raise CompileError(
            step.location,
            f"'selected_region' attribute/param specifies region at index {choice.value} while op "
            f"has only {count} regions",
        )
    return run.run_block(step.alternatives[choice.value].entry, [])
