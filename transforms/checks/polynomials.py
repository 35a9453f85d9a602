"""Indices and sizes as polynomials, which unlike affine expressions may multiply two unknowns."""

from __future__ import annotations

from dataclasses import dataclass

from pyopt.hints import Iterable, TypeAlias
from pyopt.ir import signed

Monomial: TypeAlias = "tuple[int, ...]"
"""A product of variables, by their numbers in order."""


@dataclass(frozen=True)
class Polynomial:
    """A sum of monomials with their coefficients. It wraps at 64 bits, as `index` does."""

    terms: tuple[tuple[Monomial, int], ...] = ()

    @staticmethod
    def of(item: Polynomial | int) -> Polynomial:
        return item if isinstance(item, Polynomial) else _sum([((), item)])

    @staticmethod
    def variable(number: int) -> Polynomial:
        return Polynomial((((number,), 1),))

    @property
    def constant(self) -> int | None:
        return None if self.variables else sum(factor for _, factor in self.terms)

    @property
    def variables(self) -> set[int]:
        return {variable for monomial, _ in self.terms for variable in monomial}

    def split(self, variable: int) -> tuple[Polynomial, Polynomial]:
        """`factor` and `rest`, where this is `factor * variable + rest` and `rest` lacks it."""
        factor, rest = [], []
        for monomial, coefficient in self.terms:
            if variable in monomial:
                at = monomial.index(variable)
                factor.append((monomial[:at] + monomial[at + 1 :], coefficient))
            else:
                rest.append((monomial, coefficient))
        return _sum(factor), _sum(rest)

    def __add__(self, other: Polynomial | int) -> Polynomial:
        return _sum(self.terms + Polynomial.of(other).terms)

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self + Polynomial.of(other) * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        others = Polynomial.of(other).terms
        return _sum((tuple(sorted(a + b)), m * n) for a, m in self.terms for b, n in others)


def _sum(terms: Iterable[tuple[Monomial, int]]) -> Polynomial:
    total: dict[Monomial, int] = {}
    for monomial, coefficient in terms:
        total[monomial] = signed(total.get(monomial, 0) + coefficient, 64)
    return Polynomial(tuple(sorted([term for term in total.items() if term[1]])))


ZERO, ONE = Polynomial.of(0), Polynomial.of(1)
