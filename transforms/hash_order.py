"""The order of MLIR's hash tables, where that shows in its output."""

from __future__ import annotations

from pyopt.hints import Collection

_FACTOR = 37
_MIN_BUCKETS = 64


def hash_order(numbers: Collection[int]) -> list[int]:
    """Small `numbers`, in the order in which a table with these keys gives them back."""
    buckets = _MIN_BUCKETS
    while 4 * len(numbers) >= 3 * buckets:
        buckets *= 2
    return sorted(numbers, key=lambda number: number * _FACTOR % buckets)
