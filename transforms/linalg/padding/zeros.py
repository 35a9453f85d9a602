"""Whether zeros, the padding that nobody chose, leave the results of an op as they are."""

from __future__ import annotations

from pyopt.analysis.speculation import may_trap
from pyopt.dialects import arith, linalg
from pyopt.hints import Collection
from pyopt.ir import Operation, Value
from pyopt.ir.affine import AffineDim
from pyopt.ir.effects import is_pure

_SUMS = "arith.addf", "arith.addi", "arith.ori", "arith.xori", "arith.maxui", "complex.add"
_PRODUCTS = "arith.mulf", "arith.muli", "arith.andi", "complex.mul"
_ZERO_AT_ZERO = *_SUMS, "arith.subf", "arith.subi", "arith.negf", "math.absf", "math.absi"


def _gives_zero(op: Operation, zeros: set[Value]) -> bool:
    if op.name in _PRODUCTS:
        return not zeros.isdisjoint(op.operands)
    return (op.name in _ZERO_AT_ZERO or isinstance(op, arith.Cast)) and zeros >= set(op.operands)


def _adds_nothing(op: linalg.Structured, loop: int) -> bool:
    """Whether the iterations past the end of `loop` yield the elements that they were given."""
    arguments = op.body.arguments
    inputs = zip(arguments[: op.num_inputs], op.maps)
    zeros = {argument for argument, map in inputs if AffineDim(loop) in map.results}
    for nested in op.body.ops:
        if _gives_zero(nested, zeros):
            zeros.update(nested.results)
    for total, yielded in zip(arguments[op.num_inputs :], op.yielded):
        update = yielded.producer
        if update is None or update.name not in _SUMS:
            return False
        if [term for term in update.operands if term not in zeros] != [total]:
            return False
    return True


def zeros_problem(op: linalg.Structured, loops: Collection[int]) -> str | None:
    """What would go wrong if `loops` ran on into zeros, if anything."""
    if loops and any(may_trap(nested) or not is_pure(nested) for nested in op.body.ops):
        return "its body may fail on the zeros that would pad its operands"
    for loop in loops:
        if op.iterators[loop] == linalg.REDUCTION and not _adds_nothing(op, loop):
            return f"the zeros that would pad loop {loop} would change what it reduces to"
    return None
