"""Estimates how much work a slice repeats. The measure is MLIR's, so that the choices are too."""

from __future__ import annotations

from collections import Counter

from pyopt.dialects import affine
from pyopt.hints import Callable, Mapping
from pyopt.ir import Operation
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.fusion.slices import Slice


def is_countable(nest: affine.For) -> bool:
    """Whether it is known how often each op in `nest` runs."""
    return all(
        nests.constant_trip_count(loop) is not None
        and (loop is nest or isinstance(loop.parent_op, affine.For))
        for loop in nest.find(affine.For)
    )


def added_work(slice: Slice) -> float | None:
    """The growth in the number of ops that run, as a fraction. None if it is not known."""
    source, target, host = slice.source, slice.hosts[0], slice.hosts[-1]
    counts = [slice.trip_count(loop) for loop in slice.bounds]
    if not (is_countable(source) and is_countable(target)) or None in counts:
        return None
    extra: Counter[Operation | None] = Counter()
    if set(counts) == {1}:
        # The loads of what the slice stores will be forwarded.
        stored = {store.memref for store in source.find(affine.Write)}
        extra.subtract(load.parent_op for load in host.find(affine.Read) if load.memref in stored)
    extra[host] = _work(source, slice.trip_count, {})
    apart = sum(_work(nest, nests.constant_trip_count, {}) for nest in (source, target))
    return _work(target, nests.constant_trip_count, extra) / apart - 1 if apart else None


def _work(
    loop: affine.For,
    trip_count: Callable[[affine.For], int | None],
    extra: Mapping[Operation | None, int],
) -> int:
    """The ops that `loop` runs, if some bodies have `extra` ones."""
    ops = loop.body.ops_without_terminator
    body = sum(_work(op, trip_count, extra) if isinstance(op, affine.For) else 1 for op in ops)
    return (trip_count(loop) or 0) * (body + extra.get(loop, 0))
