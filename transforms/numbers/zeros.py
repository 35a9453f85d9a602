"""Which floats could as well be either zero, because nothing sees the sign."""

from __future__ import annotations

from operator import or_

from pyopt.analysis.aliases import is_allocation
from pyopt.analysis.graphs import join_reachable, reachable
from pyopt.hints import Sequence
from pyopt.interfaces.regions import passed_values
from pyopt.ir import Use, Value

# They do the same for both zeros, or for a buffer with either in it.
_BLIND = {
    *(f"arith.{name}" for name in ("cmpf", "fptosi", "fptoui")),
    *(f"math.{name}" for name in ("absf", "cos", "cosh", "exp", "exp2", "log", "log2", "log10")),
    *(f"memref.{name}" for name in ("dealloc", "dim")),
}
# Their results differ at most in the sign of a zero, if their operands do.
_PASSING = {
    *(f"arith.{name}" for name in ("addf", "subf", "mulf", "negf", "extf", "truncf", "select")),
    *(f"arith.{name}" for name in ("maximumf", "minimumf", "maxnumf", "minnumf")),
    *(f"vector.{name}" for name in ("broadcast", "extract", "insert", "fma", "reduction")),
    *(f"{dialect}.load" for dialect in ("affine", "memref", "vector")),
    "math.fma",
}
_STORES = {f"{dialect}.store" for dialect in ("affine", "memref", "vector")}


def with_hidden_zero_sign(values: Sequence[Value]) -> set[Value]:
    """Those of `values` whose zeros may change sign, all at once, to no effect on the program."""
    followers: dict[Value, list[Value]] = {}
    exposed: set[Value] = set()

    def visit(value: Value) -> list[Value]:
        found = [_receivers(use) for use in value.uses]
        if None in found:
            exposed.add(value)
            found = []
        followers[value] = [receiver for each in found for receiver in each or ()]
        return followers[value]

    reachable(values, visit)
    is_seen = join_reachable(followers, exposed.__contains__, or_)
    return {value for value in values if not is_seen[value]}


def _receivers(use: Use) -> Sequence[Value] | None:
    """The values and buffers to which `use` may pass the sign of a zero; None if it may show."""
    op = use.op
    if op.name in _BLIND or (op.name in _STORES and use.index == 1):
        return ()
    if op.name in _PASSING:
        return op.results
    if op.name in _STORES:
        return op.operands[1:2] if is_allocation(op.operands[1]) else None
    return [target for given, target in passed_values(op) if given is use] or None
