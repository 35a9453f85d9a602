"""Sizes, offsets and indices that are each either a number or a value."""

from __future__ import annotations

from pyopt.hints import Iterable, TypeAlias
from pyopt.ir import DYNAMIC, Value

Mixed: TypeAlias = "int | Value"


def merge_mixed(numbers: Iterable[int], values: Iterable[Value]) -> list[Mixed]:
    """`numbers`, with the next of `values` in place of each DYNAMIC."""
    remaining = iter(values)
    return [next(remaining) if number == DYNAMIC else number for number in numbers]


def split_mixed(items: Iterable[Mixed]) -> tuple[list[int], list[Value]]:
    """The inverse of `merge_mixed`."""
    items = list(items)
    numbers = [item if isinstance(item, int) else DYNAMIC for item in items]
    return numbers, [item for item in items if isinstance(item, Value)]


def constant_int(item: Mixed) -> int | None:
    """The number that `item` is, whether written as one or made by a constant op."""
    if isinstance(item, int):
        return item
    number = item.const
    return number if isinstance(number, int) and item.type.element_type is item.type else None


def as_mixed(item: Mixed) -> Mixed:
    """`item` as a number if it is constant."""
    number = constant_int(item)
    return item if number is None else number


def same_mixed(left: Mixed, right: Mixed) -> bool:
    return as_mixed(left) == as_mixed(right)
