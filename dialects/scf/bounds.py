"""What loops and conditionals say of the bounds of their indices and results."""

from __future__ import annotations

from pyopt.analysis.bounds import (
    Bounds,
    Exact,
    Quantity,
    region_bounds,
    size_bounds,
    value_bounds,
    value_of,
)
from pyopt.dialects import scf
from pyopt.dialects.scf.ops.parallel import ParallelLoop
from pyopt.interfaces.mixed import constant_int
from pyopt.ir import INDEX, Region, Value


def _part(value: Value, dim: int | None) -> Quantity:
    return value if dim is None else (value, dim)


@value_bounds.on(ParallelLoop)
def bound_index(op: scf.For | ParallelLoop, value: Value, b: Bounds) -> Exact:
    if value in op.induction_variables and op.bounds is not None:
        lower, upper, step = op.bounds[value.index]
        b.assume(b[value] - b[lower], b[upper] - b[value] - 1)
        stride = constant_int(step) or 0
        if stride > 1 and b.thorough:
            b.assume(-((b[value] - b[lower]) % stride))
        elif stride > 1:  # MLIR knows the last value, but not the gaps before it
            b.assume(b[lower] + ((b[upper] - b[lower]).ceildiv(stride) - 1) * stride - b[value])
    return None


@value_bounds.on(scf.For)
def bound_loop_value(op: scf.For, value: Value, b: Bounds) -> Exact:
    if value is op.induction_variable:
        return None if op.unsigned_cmp else bound_index(op, value, b)
    return _carried(op, value, None, b) if value.type is INDEX else None


@size_bounds.on(scf.For)
def size_carried(op: scf.For, value: Value, dim: int, b: Bounds) -> Exact:
    return _carried(op, value, dim, b)


def _carried(op: scf.For, value: Value, dim: int | None, b: Bounds) -> Exact:
    """What every iteration hands on unchanged is what the loop started with."""
    position = value.index - (value.producer is None)
    arguments = op.carried_arguments

    def is_given(quantity: Quantity) -> bool:
        return value_of(quantity) in arguments or op.is_defined_outside(value_of(quantity))

    body = Bounds(stop=is_given, thorough=b.thorough)
    growth = (
        body[_part(op.yielded_uses[position].value, dim)] - body[_part(arguments[position], dim)]
    )
    return b[_part(op.init_args[position], dim)] if body.proves(growth, -growth) else None


@size_bounds.on(scf.Forall)
def size_shared(op: scf.Forall, value: Value, dim: int, b: Bounds) -> Exact:
    return b.size(op.outputs[value.index - (0 if value.producer else op.rank)], dim)


@value_bounds.on(scf.If)
def bound_choice(op: scf.If, value: Value, b: Bounds) -> Exact:
    return _chosen(op, value, None, b)


@size_bounds.on(scf.If)
def size_choice(op: scf.If, value: Value, dim: int, b: Bounds) -> Exact:
    return _chosen(op, value, dim, b)


def _chosen(op: scf.If, value: Value, dim: int | None, b: Bounds) -> Exact:
    yielded = (region.entry.terminator.operands[value.index] for region in op.regions)
    one, other = (b.seen_outside(op, _part(each, dim)) for each in yielded)
    if one is not None and other is not None:
        b.assume_either(b[_part(value, dim)], one, other)
    return None


@region_bounds.on(scf.If)
def assume_branch(op: scf.If, region: Region, b: Bounds) -> None:
    b.assume_truth(op.condition, region is op.then_region)
