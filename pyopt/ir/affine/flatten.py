"""The flat form of an affine expression: one coefficient for each variable.

A row has the columns `[dimensions, symbols, locals, constant]`. A local variable stands for a
subexpression that is not linear: `d0 mod 4` is `d0 - 4 * q`, with the local `q = d0 floordiv 4`.
"""

from __future__ import annotations

from pyopt.hints import Sequence, final
from pyopt.ir.affine.expr import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineSymbol,
    combine,
    wrap_int64,
)
from pyopt.ir.integers import gcd


class Local:
    """A local variable and the expression it stands for. Its rows span the locals before it."""

    def __init__(self, expr: AffineExpr) -> None:
        self.expr = expr


@final
class Quotient(Local):
    """`dividend floordiv divisor`, for a positive divisor. A `ceildiv` is put in this form."""

    def __init__(self, expr: AffineExpr, dividend: list[int], divisor: int) -> None:
        super().__init__(expr)
        self.dividend = dividend
        self.divisor = divisor


@final
class SemiAffineLocal(Local):
    """`lhs kind rhs`, where `rhs` is not a constant."""

    def __init__(self, expr: AffineExpr, kind: str, lhs: list[int], rhs: list[int]) -> None:
        super().__init__(expr)
        self.kind = kind
        self.lhs = lhs
        self.rhs = rhs


@final
class Flattener:
    """Flattens expressions over the same inputs, which share the `locals` found so far.

    Locals are only ever appended, so a constraint system can read the new ones after each call.
    """

    def __init__(self, num_dims: int, num_symbols: int) -> None:
        self.num_dims = num_dims
        self.num_symbols = num_symbols
        self.locals: list[Local] = []
        self._columns: dict[AffineExpr, int] = {}
        self._rows: dict[AffineExpr, list[int] | None] = {}

    @property
    def num_columns(self) -> int:
        return self.num_dims + self.num_symbols + len(self.locals) + 1

    def flatten(self, expr: AffineExpr) -> list[int] | None:
        """The row of `expr`, or None if it divides by a constant that is not positive."""
        if isinstance(expr, AffineDim):
            return self._unit_row(expr.position)
        if isinstance(expr, AffineSymbol):
            return self._unit_row(self.num_dims + expr.position)
        if isinstance(expr, AffineConstant):
            return [0] * (self.num_columns - 1) + [expr.value]
        assert isinstance(expr, AffineBinary)
        if expr.kind == "+" or expr.depth <= 2:
            return self._flatten_binary(expr)
        if expr not in self._rows:  # composition repeats a dividend many times over
            self._rows[expr] = self._flatten_binary(expr)
        row = self._rows[expr]
        return None if row is None else self.widen(row.copy())

    def _flatten_binary(self, expr: AffineBinary) -> list[int] | None:
        lhs = self.flatten(expr.lhs)
        rhs = self.flatten(expr.rhs)
        if lhs is None or rhs is None:
            return None
        lhs = self.widen(lhs)
        if expr.kind == "+":
            return [wrap_int64(a + b) if b else a for a, b in zip(lhs, rhs)]
        if not isinstance(expr.rhs, AffineConstant):
            return self._semi_affine(expr.kind, lhs, rhs)
        constant = expr.rhs.value
        if expr.kind == "*":
            return [wrap_int64(each * constant) if each else 0 for each in lhs]
        if constant <= 0:
            return None
        if expr.kind == "mod":
            return self._remainder(lhs, constant)
        return self._quotient(expr.kind, lhs, constant)

    def flatten_all(self, exprs: Sequence[AffineExpr]) -> list[list[int]] | None:
        """Rows of the same width for all of `exprs`, or None if one has no flat form."""
        rows: list[list[int]] = []
        for expr in exprs:
            row = self.flatten(expr)
            if row is None:
                return None
            rows.append(row)
        return [self.widen(row) for row in rows]

    def widen(self, row: list[int]) -> list[int]:
        """Gives an earlier row a zero for each local found since."""
        missing = self.num_columns - len(row)
        return row[:-1] + [0] * missing + row[-1:] if missing else row

    def unflatten(self, row: list[int]) -> AffineExpr:
        local_exprs = [local.expr for local in self.locals]
        return from_flat_form(row, self.num_dims, self.num_symbols, local_exprs)

    def _unit_row(self, column: int) -> list[int]:
        row = [0] * self.num_columns
        row[column] = 1
        return row

    def _column_of(self, local: Local) -> int:
        """The column of the local for the same expression, which is `local` if there is none."""
        column = self._columns.get(local.expr)
        if column is None:
            column = self._columns[local.expr] = self.num_columns - 1
            self.locals.append(local)
        return column

    def _semi_affine(self, kind: str, lhs: list[int], rhs: list[int]) -> list[int]:
        expr = combine(kind, self.unflatten(lhs), self.unflatten(rhs))
        return self._unit_row(self._column_of(SemiAffineLocal(expr, kind, lhs, rhs)))

    def _quotient(self, kind: str, dividend: list[int], divisor: int) -> list[int]:
        common = divisor
        for coefficient in dividend:
            common = gcd(common, coefficient)
        dividend = [coefficient // common for coefficient in dividend]
        divisor //= common
        if divisor == 1:
            return dividend
        expr = combine(kind, self.unflatten(dividend), AffineConstant(divisor))
        if kind == "ceildiv":
            dividend[-1] += divisor - 1
        return self._unit_row(self._column_of(Quotient(expr, dividend, divisor)))

    def _remainder(self, dividend: list[int], modulus: int) -> list[int]:
        quotient = self._quotient("floordiv", dividend, modulus)
        return [wrap_int64(a - modulus * q) for a, q in zip(self.widen(dividend), quotient)]


def from_flat_form(
    row: Sequence[int], num_dims: int, num_symbols: int, local_exprs: Sequence[AffineExpr] = ()
) -> AffineExpr:
    """The expression of a row, with its terms in the order of the columns."""
    total: AffineExpr = AffineConstant(0)
    for column in range(len(row) - 1):
        if row[column] == 0:
            continue
        variable: AffineExpr
        if column < num_dims:
            variable = AffineDim(column)
        elif column < num_dims + num_symbols:
            variable = AffineSymbol(column - num_dims)
        else:
            variable = local_exprs[column - num_dims - num_symbols]
        total = total + variable * row[column]
    return total + row[-1]
