"""What integer ops compute, for the folds of any dialect. None stands for undefined."""

from __future__ import annotations

import operator

from pyopt.hints import Callable
from pyopt.ir import Value, signed, unsigned
from pyopt.ir.integers import quotient

RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "le": operator.le,
    "gt": operator.gt,
    "ge": operator.ge,
}
"""By the last two letters of a predicate."""

SWAPPED = {"eq": "eq", "ne": "ne", "slt": "sgt", "sle": "sge", "ult": "ugt", "ule": "uge"}
SWAPPED |= {swapped: predicate for predicate, swapped in SWAPPED.items()}
"""The predicate that gives the same answer for swapped operands."""

INVERTED = {"eq": "ne", "slt": "sge", "sle": "sgt", "ult": "uge", "ule": "ugt"}
INVERTED |= {inverted: predicate for predicate, inverted in INVERTED.items()}
"""The predicate that gives the opposite answer."""


def compare(predicate: str, lhs: int, rhs: int, width: int) -> bool:
    read = unsigned if predicate[0] == "u" else signed
    return RELATIONS[predicate[-2:]](read(lhs, width), read(rhs, width))


def floor_divide(lhs: int, rhs: int) -> int | None:
    return lhs // rhs if rhs else None


def ceil_divide(lhs: int, rhs: int) -> int | None:
    return -(-lhs // rhs) if rhs else None


def divide(lhs: int, rhs: int) -> int | None:
    """Rounds toward zero."""
    return quotient(lhs, rhs) if rhs else None


def remainder(lhs: int, rhs: int) -> int | None:
    return lhs - quotient(lhs, rhs) * rhs if rhs else None


def is_poison(value: Value) -> bool:
    return value.constant is not None and value.constant.is_poison()


def is_all_ones(value: Value) -> bool:
    """Whether `value` is a constant with every bit set."""
    number = value.const
    return number == -1 or (number == 1 and value.type.element_type.width == 1)
