"""Decides whether two calls did the same, and describes how they did not."""

from __future__ import annotations

import math
import re
from itertools import zip_longest

from pyopt.debugging.checking.data import Data
from pyopt.debugging.checking.execution import Outcome
from pyopt.dialects import linalg
from pyopt.ir import FloatType, Operation
from pyopt.ir.floats import Float
from pyopt.ir.term import walk_terms

_UNORDERED = {
    *("vector.contract", "vector.reduction", "vector.multi_reduction", "vector.outerproduct"),
    *("vector.scan", "scf.reduce", "affine.parallel", "linalg.softmax"),
}
_EXACT_MATH = {"absf", "copysign", "ceil", "floor", "round", "roundeven", "trunc", "sqrt", "fma"}
_NOISE = 16  # in units of the precision: what may be left when numbers near 1 cancel
_PRINTED_TOLERANCE = 1e-3
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)")
_LONGEST_LINE = 200


def may_round_differently(op: Operation) -> bool:
    """Whether `op` leaves the order or the accuracy of float arithmetic to the compiler."""
    flags = op.attr("fastmath") or op.attr("fastmathFlags")
    if flags is not None and not str(flags).endswith("<none>"):
        return True
    dialect, _, name = op.name.partition(".")
    is_loose = (
        op.name in _UNORDERED
        or (dialect in ("math", "complex") and name not in _EXACT_MATH)
        or (isinstance(op, linalg.Structured) and "reduction" in op.iterators)
    )
    parts = (part for type in op.operand_types + op.types for part in walk_terms(type))
    return is_loose and any(isinstance(part, FloatType) for part in parts)


def difference(before: Outcome, after: Outcome, is_tolerant: bool) -> tuple[str, str] | None:
    """What each call did at the first point where they differ. `before` has not failed."""
    if after.failure:
        return "returns", after.failure
    for label, old in before.values.items():
        new = after.values.get(label, old)
        if old.shape != new.shape:
            return f"{label} is {old}", f"{label} is {new}"
        if (index := _first_mismatch(old, new, is_tolerant)) is not None:
            subject = f"{label} at {old.position(index)}" if old.shape else label
            return f"{subject} is {old.spell(index)}", f"{subject} is {new.spell(index)}"
    lines = zip_longest(before.printed.splitlines(True), after.printed.splitlines(True))
    for number, (old_line, new_line) in enumerate(lines, 1):
        if old_line != new_line and not (is_tolerant and _reads_alike(old_line, new_line)):
            return _describe_line(number, old_line), _describe_line(number, new_line)
    return None


def _first_mismatch(old: Data, new: Data, is_tolerant: bool) -> int | None:
    if old.contents == new.contents:
        return None
    expected, part = old.numbers(), old.element.part
    allowance = None
    if is_tolerant and isinstance(part, FloatType):
        # Rounding errors grow with the terms of a sum, for which the largest element stands.
        finite = [abs(float(x)) for x in expected if isinstance(x, Float) and x.is_finite]
        precision = 2.0 ** (1 - part.format.precision)
        allowance = math.sqrt(precision) * max(finite, default=0.0) + _NOISE * precision
    for index, (a, b) in enumerate(zip(expected, new.numbers())):
        if a != b and not _near(a, b, allowance):
            return index // old.element.parts
    return None


def _near(old: int | Float, new: int | Float, allowance: float | None) -> bool:
    if isinstance(old, int) or isinstance(new, int):
        return False
    if allowance is None:
        return old.is_nan and new.is_nan
    # Whether a sum overflows depends on its order.
    return not old.is_finite or abs(float(old) - float(new)) <= allowance


def _reads_alike(old: str | None, new: str | None) -> bool:
    """Whether two lines differ only in the last digits of fractions."""
    first, second = (_NUMBER.split(line or "") for line in (old, new))
    if [word.strip() for word in first[::2]] != [word.strip() for word in second[::2]]:
        return False
    limit = _PRINTED_TOLERANCE
    return None not in (old, new) and all(
        a == b
        or (
            not (a + b).replace("-", "").isdigit()
            and math.isclose(float(a), float(b), rel_tol=limit, abs_tol=limit**2)
        )
        for a, b in zip(first[1::2], second[1::2])
    )


def _describe_line(number: int, line: str | None) -> str:
    if line is None:
        return f"prints no line {number}"
    return f"line {number} of the output is {line.removesuffix(chr(10))[:_LONGEST_LINE]!r}"
