"""Simplifies integer sets, with the constraints in the form and order that MLIR gives them."""

from __future__ import annotations

from math import gcd

from pyopt.analysis.bounds.inequalities import ONE, System
from pyopt.hints import Iterable, Sequence
from pyopt.ir import AffineExpr, IntegerSet
from pyopt.ir.affine import Flattener
from pyopt.ir.affine.flatten import Quotient, from_flat_form


def simplified_set(condition: IntegerSet) -> IntegerSet:
    """The empty set if it is seen to be one; else its equations, then its tightest inequalities."""
    num_dims, num_symbols = condition.num_dims, condition.num_symbols
    flattener = Flattener(num_dims, num_symbols)
    rows = flattener.flatten_all(condition.constraints)
    if rows is None or not all(isinstance(local, Quotient) for local in flattener.locals):
        return condition
    equations = [_divided(r, gcd(*r)) for r, is_one in zip(rows, condition.equalities) if is_one]
    limits = [row for row, is_equation in zip(rows, condition.equalities) if not is_equation]
    limits = tightest(limits + definitions(flattener))
    if system_of(limits, equations).has_no_solution():
        return IntegerSet.empty(num_dims, num_symbols)
    rows = [*equations, *limits] or [[0] * flattener.num_columns]
    equalities = [number < len(equations) or not limits for number in range(len(rows))]
    quotients: list[AffineExpr] = []  # each as a floordiv, however it was written
    for local in flattener.locals:
        assert isinstance(local, Quotient)
        *terms, constant = flattener.widen(local.dividend)
        row = [*terms[: condition.num_inputs + len(quotients)], constant]
        quotients.append(from_flat_form(row, num_dims, num_symbols, quotients) // local.divisor)
    constraints = [from_flat_form(row, num_dims, num_symbols, quotients) for row in rows]
    return IntegerSet(num_dims, num_symbols, constraints, equalities)


def tightest(rows: Iterable[Sequence[int]]) -> list[list[int]]:
    """Of rows that are at least 0, those that are neither always true nor implied by one other."""
    least: dict[tuple[int, ...], list[int]] = {}
    for row in rows:
        *direction, constant = row = _divided(row, gcd(*row[:-1]))
        known = least.get(key := tuple(direction))
        if (any(direction) or constant < 0) and (known is None or constant < known[-1]):
            least.pop(key, None)
            least[key] = row
    return list(least.values())


def definitions(flattener: Flattener) -> list[list[int]]:
    """For each quotient, the two rows that confine it."""
    rows: list[list[int]] = []
    for column, local in enumerate(flattener.locals, flattener.num_dims + flattener.num_symbols):
        assert isinstance(local, Quotient)
        remainder = list(flattener.widen(local.dividend))
        remainder[column] -= local.divisor
        room = _divided(remainder, -1)
        room[-1] += local.divisor - 1
        rows += [room, remainder]
    return rows


def _divided(row: Sequence[int], divisor: int) -> list[int]:
    return [number // (divisor or 1) for number in row]


def system_of(limits: Sequence[Sequence[int]], equations: Sequence[Sequence[int]]) -> System:
    """A system whose variables are the columns of the rows."""
    rows = [*limits, *(each for row in equations for each in (row, _divided(row, -1)))]
    return System({c: n for c, n in zip([*range(len(row) - 1), ONE], row) if n} for row in rows)
