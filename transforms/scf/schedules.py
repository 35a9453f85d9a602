"""Assigns the ops of a loop to the stages of a software pipeline."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.analysis.bounds import Bounds, value_of
from pyopt.dialects import scf, vector
from pyopt.dialects.affine.analysis import Access, accesses_in, conflicts
from pyopt.hints import TypeAlias
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import AffineExpr, Operation, Value
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import Refusal

Schedule: TypeAlias = "dict[Operation, int]"
"""The stage of each op of a body but the last, in the order that the new loop runs them."""


def earliest_schedule(loop: scf.For, interval: int, read_latency: int) -> Schedule:
    """Starts each op once its operands are ready, and an iteration every `interval` cycles."""
    lower, upper = constant_int(loop.lower_bound), constant_int(loop.upper_bound)
    cycles: dict[Operation, int] = {}

    def ready(op: Operation) -> int:
        latency = read_latency if isinstance(op, vector.TransferRead) else 1
        if lower is not None and upper is not None:
            latency = min(latency, upper - lower - 1)
        return cycles.get(op, 0) + max(latency, 0)

    for op in loop.body.ops_without_terminator:
        times = [ready(value.producer) for value in op.operands if value.producer]
        inner = [value.producer for region in op.regions for value in region.captured_values()]
        cycles[op] = max([0, *times, *[cycles[each] for each in inner if each in cycles]])
    order = sorted(cycles, key=lambda op: cycles[op] % interval)
    return {op: cycles[op] // interval for op in order}


def operands_within(op: Operation) -> list[Value]:
    return [*op.operands, *[value for region in op.regions for value in region.captured_values()]]


def source_of(value: Value, loop: scf.For) -> tuple[Value, int]:
    """What `value` is in the body, and how many iterations earlier."""
    if value.block is loop.body and value.producer is None and value.index:
        return loop.yielded_uses[value.index - 1].value, 1
    return value, 0


def why_not_followed(schedule: Schedule, loop: scf.For, aliases: Aliases) -> Refusal | None:
    """Whether some op would come to run before one that it depends on."""
    period = len(schedule)
    times = {op: stage * period + place for place, (op, stage) in enumerate(schedule.items())}
    if not all(use.value.producer in times for use in loop.yielded_uses):
        return Refusal("it yields a value that its body does not compute")
    for op, time in times.items():
        for value, distance in [source_of(each, loop) for each in operands_within(op)]:
            if value.producer in times and time + distance * period < times[value.producer]:
                return Refusal("an op would run before its operands", [("this op", op.location)])
    owners = {access: op for op in schedule for access in accesses_in(op)}
    for pair in conflicts(list(owners), list(owners), aliases):
        for first, second in pair, pair[::-1]:
            one, other = owners[first], owners[second]
            lag = times[one] - times[other]
            distances = range(
                0 if one is not other and one.is_before(other) else 1, -(-lag // period)
            )
            if not all(_are_apart(first, second, distance, loop) for distance in distances):
                return reordering(first, second)
    return None


def _are_apart(first: Access, second: Access, distance: int, loop: scf.For) -> bool:
    """Whether `second`, that many iterations later, touches none of the elements of `first`."""
    if first.memref is not second.memref:
        return False
    b = Bounds(at=loop)
    shift = distance * (constant_int(loop.step) or 0)
    return any(
        b.proves(other[0] - one[1]) or b.proves(one[0] - other[1])
        for one, other in zip(_spans(first, 0, loop, b), _spans(second, shift, loop, b))
        if one and other
    )


def _spans(
    access: Access, shift: int, loop: scf.For, b: Bounds
) -> list[tuple[AffineExpr, AffineExpr] | None]:
    """Where it starts and ends in each dimension, with the induction variable `shift` further."""
    if access.subscripts is None:
        return []
    index = loop.induction_variable
    inner = Bounds(stop=lambda each: each is index or loop.is_defined_outside(value_of(each)))
    starts = inner.apply(*access.subscripts)
    extents = [*[1] * len(starts), *access.extents][len(access.extents) :]
    spans: list[tuple[AffineExpr, AffineExpr] | None] = []
    for start, extent in zip(starts, extents):
        map, given = inner.limits(start, 0)
        symbols = [b[each] + (shift if each is index else 0) for each in given]
        exact = [result.replace_dims_and_symbols([], symbols) for result in map.results]
        spans.append((exact[0], exact[0] + extent) if exact else None)
    return spans
