"""Patterns for scf.forall."""

from __future__ import annotations

from pyopt.dialects import arith, tensor
from pyopt.dialects.scf import Forall
from pyopt.dialects.scf.canonicalize.for_loops import before_forgetting_cast
from pyopt.dialects.scf.canonicalize.parallel import refill
from pyopt.hints import Sequence
from pyopt.interfaces.loops import ParallelUpdate
from pyopt.interfaces.mixed import as_mixed
from pyopt.ir import Operation, Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def _updates(op: Forall) -> list[tuple[ParallelUpdate, int]]:
    """Each op that writes to a shared tensor, and which of those it writes to."""
    return [
        (update, update.destination_use.value.index - op.rank)
        for update in op.updates.ops
        if isinstance(update, ParallelUpdate)
    ]


def _with_outputs(op: Forall, outputs: Sequence[Value], rw: Rewriter) -> Forall:
    """Inserts an empty loop with the bounds of `op`."""
    new = rw.insert(Forall.over(op.bounds, outputs))
    new.mapping = op.mapping
    return new


@patterns.on("tensor.dim", group="scf")
def measure_output(op: Operation, rw: Rewriter) -> Replacement:
    """A result has the sizes of the shared tensor that it starts as."""
    source = op.uses[0].value
    if not isinstance(source.producer, Forall):
        return None
    op.set_operand(0, source.producer.outputs[source.index])
    return op


@patterns.on(Forall)
def share_uncast_tensors(op: Forall, rw: Rewriter) -> Replacement:
    """Shares the sources of tensor.casts, and casts inside and after the loop instead."""
    outputs = [before_forgetting_cast(output) or output for output in op.outputs]
    if outputs == op.outputs:
        return None

    def cast_back(values: Sequence[Value]) -> list[Value]:
        return [
            value if value.type is type else rw.emit(tensor.Cast(value, type=type))
            for value, type in zip(values, op.types)
        ]

    new = _with_outputs(op, outputs, rw)
    for update, index in _updates(op):
        update.destination_use.set(new.carried_arguments[index])
    rw.at_start(new.body)
    refill(new, op, [*new.induction_variables, *cast_back(new.carried_arguments)], rw)
    rw.after(new)
    return cast_back(new.results)


@patterns.on(Forall)
def absorb_constant_bounds(op: Forall, rw: Rewriter) -> Replacement:
    bounds = [
        (as_mixed(lower), as_mixed(upper), as_mixed(step)) for lower, upper, step in op.bounds
    ]
    if bounds == op.bounds:
        return None
    op.set_bounds(bounds)
    return op


@patterns.on(Forall)
def drop_idle_outputs(op: Forall, rw: Rewriter) -> Replacement:
    """A tensor need not be shared if nothing writes to it or nothing uses the outcome."""
    updates = _updates(op)
    kept = sorted({index for _, index in updates if op.results[index].is_used})
    if len(kept) == len(op.results):
        return None
    for update, index in updates:
        if index not in kept:
            rw.erase(update)
    arguments, results = list(op.outputs), list(op.outputs)
    new = _with_outputs(op, [arguments[index] for index in kept], rw)
    for index, argument, result in zip(kept, new.carried_arguments, new.results):
        arguments[index], results[index] = argument, result
    refill(new, op, [*new.induction_variables, *arguments], rw)
    return results


@patterns.on(Forall)
def drop_trivial_dimensions(op: Forall, rw: Rewriter) -> Replacement:
    """A dimension with one iteration goes, and with none the whole loop does."""
    if op.mapping is not None and op.mapping.items:
        return None  # each dimension has its processors
    bounds, counts = op.bounds, op.trip_counts
    if 0 in counts:
        return op.outputs
    kept = [bound for bound, count in zip(bounds, counts) if count != 1]
    if kept and len(kept) == len(bounds):
        return None
    fixed = [arith.value_of(rw, b[0]) if count == 1 else None for b, count in zip(bounds, counts)]
    if not kept:
        return inline_only_iteration(op, rw)
    new = rw.insert(Forall.over(kept, op.outputs, op.discardable_attrs))
    new.mapping = op.mapping
    variables = iter(new.induction_variables)
    refill(new, op, [*[value or next(variables) for value in fixed], *new.carried_arguments], rw)
    return new


@patterns.on(Forall)
def fix_only_indices(op: Forall, rw: Rewriter) -> Replacement:
    """A dimension with one iteration that must stay, for its processors, has a known index."""
    dimensions = zip(op.induction_variables, op.bounds, op.trip_counts)
    fixed = [(index, b[0]) for index, b, count in dimensions if count == 1 and index.is_used]
    for index, lower in fixed:
        rw.replace_uses(index, arith.value_of(rw, lower))
    return op if fixed else None


def inline_only_iteration(op: Forall, rw: Rewriter) -> list[Value]:
    updates, terminator = _updates(op), op.body.terminator
    results = list(op.outputs)
    variables = [arith.value_of(rw, lower) for lower, _, _ in op.bounds]
    rw.inline_block(op.body, op, [*variables, *results])
    for update, index in updates:
        update.destination_use.set(results[index])
        types = [results[index].type]
        results[index] = rw.emit(
            tensor.InsertSlice.create(update.operands, types, {**update.attrs})
        )
    rw.erase(terminator)
    return results
