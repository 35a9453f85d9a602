"""Systems of linear constraints on integers, solved by Fourier-Motzkin elimination.

Eliminating a variable keeps every integer solution and may admit others, so only the answer that a
system has none is certain.
"""

from __future__ import annotations

from math import gcd

from pyopt.hints import Collection, Final, Iterable, TypeAlias

Row: TypeAlias = "dict[int, int]"
"""A sum: the coefficient, never 0, of each variable and of ONE."""
Direction: TypeAlias = "frozenset[tuple[int, int]]"

ONE: Final = -1
_MOST_ROWS: Final = 400  # elimination can square their number; dropping some only loses precision


def combination(*terms: tuple[int, Row]) -> Row:
    """The sum of some rows, each times its factor."""
    total: Row = {}
    for factor, row in terms:
        for variable, coefficient in row.items():
            total[variable] = total.get(variable, 0) + factor * coefficient
    return {variable: coefficient for variable, coefficient in total.items() if coefficient}


class System:
    """Rows that are all at least 0. An equation is a row and its negation."""

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.is_contradictory = False
        self._rows: dict[Direction, Row] = {}  # the tightest in each direction
        for row in rows:
            self._add(row)

    @property
    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def has_no_solution(self) -> bool:
        return self.projected(()).is_contradictory

    def is_equation(self, row: Row) -> bool:
        opposite = self._rows.get(_direction(row, -1))
        return opposite is not None and opposite.get(ONE, 0) == -row.get(ONE, 0)

    def projected(self, kept: Collection[int]) -> System:
        """What this system says of the variables `kept` alone."""
        system = self
        while not system.is_contradictory and (choice := system._cheapest(kept)) is not None:
            system = system._without(*choice)
        if system.is_contradictory:  # which leaves other variables in
            system = System(row for row in system.rows if all(v == ONE or v in kept for v in row))
            system.is_contradictory = True
        return system

    def _add(self, row: Row) -> None:
        divisor = gcd(*[number for variable, number in row.items() if variable != ONE])
        if divisor == 0:
            self.is_contradictory |= row.get(ONE, 0) < 0
            return
        if divisor > 1:  # the constant rounds down, since the variables are integers
            row = {variable: n // divisor for variable, n in row.items() if n // divisor}
        self._keep(_direction(row, 1), row)

    def _keep(self, direction: Direction, row: Row) -> None:
        known = self._rows.get(direction)
        if known is None or row.get(ONE, 0) < known.get(ONE, 0):
            self._rows[direction] = row

    def _cheapest(self, kept: Collection[int]) -> tuple[int, Row | None] | None:
        """The variable to eliminate next, and an equation that gives it exactly if there is one."""
        signs: dict[int, list[int]] = {}
        scaled: set[int] = set()
        for row in self._rows.values():
            for variable, coefficient in row.items():
                if variable == ONE or variable in kept:
                    continue
                if coefficient == 1 and self.is_equation(row):
                    return variable, row
                signs.setdefault(variable, [0, 0])[coefficient > 0] += 1
                if abs(coefficient) > 1:  # going last, it gives rounding the most to work on
                    scaled.add(variable)
        if not signs:
            return None
        return min(signs, key=lambda v: (v in scaled, signs[v][0] * signs[v][1])), None

    def _without(self, variable: int, equation: Row | None) -> System:
        rows, system = self.rows, System()
        for direction, row in self._rows.items():
            if variable not in row:
                system._keep(direction, row)
            elif equation is not None:
                system._add(combination((1, row), (-row[variable], equation)))
        if equation is not None:
            return system
        lowers = [row for row in rows if row.get(variable, 0) > 0]
        uppers = [row for row in rows if row.get(variable, 0) < 0]
        pairs = ((lower, upper) for lower in lowers for upper in uppers)
        for _, (lower, upper) in zip(range(_MOST_ROWS - len(system._rows)), pairs):
            system._add(combination((-upper[variable], lower), (lower[variable], upper)))
        return system


def _direction(row: Row, sign: int) -> Direction:
    return frozenset((variable, sign * n) for variable, n in row.items() if variable != ONE)
