"""Patterns for scf.for."""

from __future__ import annotations

from pyopt.dialects import tensor
from pyopt.dialects.scf import For, Yield
from pyopt.hints import Callable
from pyopt.ir import BaseTensorType, Operation, Value
from pyopt.rewrite import Replacement, Rewriter, patterns


def before_forgetting_cast(value: Value) -> Value | None:
    """The tensor that `value` is, if it is one cast to a type that says less."""
    if not isinstance(value.type, BaseTensorType):
        return None
    cast = value.producer
    if isinstance(cast, tensor.Cast) and cast.only_forgets and cast.source.type is not value.type:
        return cast.source
    return None


@patterns.on(For)
def remove_trivial_loop(op: For, rw: Rewriter) -> Replacement:
    """A loop goes if it runs never or once, or only yields values from outside."""
    (count,) = op.trip_counts
    if count is None:
        return None
    if count == 0:
        return op.init_args
    if count == 1:
        return rw.inline_body(op.body, op, [op.lower_bound, *op.init_args])
    last = op.body.terminator
    if op.body.first is last and all(map(op.is_defined_outside, last.operands)):
        return last.operands
    return None


@patterns.on(For)
def carry_uncast_tensor(op: For, rw: Rewriter) -> Replacement:
    """Carries the source of a tensor.cast, and casts inside and after the loop instead."""
    for result, init in zip(op.results, op.init_args):
        source = before_forgetting_cast(init)
        if source is not None and result.has_one_use:
            return carry_converted(op, rw, result.index, source, tensor.Cast)
    return None


def carry_converted(
    op: For, rw: Rewriter, index: int, init: Value, cast: Callable[..., Operation]
) -> list[Value]:
    """The results of a new loop with the body of `op`, which carries one value in another type."""
    inits, type = list(op.init_args), op.types[index]
    inits[index] = init
    new = rw.insert(For(op.lower_bound, op.upper_bound, op.step, inits, attrs=op.attrs))
    arguments, results = list(new.body.arguments), list(new.results)
    rw.at_end(new.body)
    arguments[index + 1] = rw.emit(cast(arguments[index + 1], type=type))
    rw.inline_block(op.body, new.body, arguments)
    last = new.body.terminator
    values = last.operands
    rw.before(last)
    values[index] = rw.emit(cast(values[index], type=init.type))
    rw.replace(last, Yield(values))
    rw.after(new)
    results[index] = rw.emit(cast(results[index], type=type))
    return results
