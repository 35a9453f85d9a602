"""Proves inequalities between integers and sizes, from what the ops that define them say."""

from __future__ import annotations

from pyopt.analysis.bounds.inequalities import ONE, Row, System, combination
from pyopt.analysis.bounds.models import region_bounds, size_bounds, truth_bounds, value_bounds
from pyopt.hints import Callable, Final, Iterable, Iterator, Sequence, TypeAlias
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import DYNAMIC, ISOLATED, AffineExpr, AffineMap, Operation, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, as_expr, symbol_exprs

Size: TypeAlias = "tuple[Value, int]"
"""One dimension of a ranked value."""
Quantity: TypeAlias = "Value | Size"

# Past these, facts are left out. That keeps a query's time constant, and its answer right.
_MOST_QUANTITIES: Final = 96
_MOST_CASES: Final = 64
_ROWS_OF_A_CASE: Final = 40  # a larger one counts as several, since its time is quadratic
_MOST_CONDITIONS: Final = 16
_HUGE: Final = 2**62  # the constants of an expression wrap


def value_of(quantity: Quantity) -> Value:
    return quantity if isinstance(quantity, Value) else quantity[0]


class Bounds:
    """Facts about the quantities that have been mentioned, and about those they are made from.

        b = Bounds(at=load)
        b.proves(b[index], b.size(memref, 0) - b[index] - 1)

    An expression stands for the claim that it is not negative. With `at`, the loops and conditions
    around that op count too. A quantity that `stop` accepts is taken as given, whatever defines it.
    A pass that must print MLIR's bytes sets `thorough` to False: then no choice is split into
    cases, ops of which MLIR knows nothing say nothing, and the first constant bound found is final.
    """

    def __init__(
        self,
        at: Operation | None = None,
        stop: Callable[[Quantity], bool] = lambda quantity: False,
        thorough: bool = True,
        most_quantities: int = _MOST_QUANTITIES,
    ) -> None:
        self.thorough = thorough
        self._stop = stop
        self._most_quantities = most_quantities
        self._variables: dict[Quantity | AffineExpr, int] = {}  # also of what is not linear
        self._pending: list[Quantity] = []
        self._rows: list[Row] = []
        self._choices: list[list[list[Row]]] = []
        self._conditions = 0
        region = None if at is None else at.parent_region
        while region is not None and region.parent and not region.op.has_trait(ISOLATED):
            if model := region_bounds.get(region.op):
                model(region.op, region, self)
            for index in region.op.induction_variables if isinstance(region.op, Loop) else ():
                self._name(index)  # that the loop runs at all says something of its bounds
            region = region.parent_region

    # Expressions

    def __getitem__(self, item: Mixed | Size) -> AffineExpr:
        if isinstance(item, tuple):
            return self.size(*item)
        number = constant_int(item)
        if isinstance(item, Value) and (number is None or abs(number) >= _HUGE):
            return self._name(item)
        return AffineConstant(number or 0)

    def size(self, value: Value, dim: int) -> AffineExpr:
        size = value.type.shape[dim]
        return self._name((value, dim)) if size == DYNAMIC else AffineConstant(size)

    def apply(self, map: AffineMap, items: Sequence[Mixed | Size]) -> list[AffineExpr]:
        """The results of `map` for these dimensions and symbols."""
        inputs = [self[item] for item in items]
        dims, symbols = inputs[: map.num_dims], inputs[map.num_dims :]
        return [expr.replace_dims_and_symbols(dims, symbols) for expr in map.results]

    def claim_within(self, value: Value, indices: Sequence[AffineExpr]) -> list[AffineExpr]:
        """The claims that `indices` name an element of `value`."""
        return [*indices, *(self.size(value, n) - index - 1 for n, index in enumerate(indices))]

    def claim_equal(self, pairs: Iterable[tuple[AffineExpr, AffineExpr]]) -> list[AffineExpr]:
        return [claim for left, right in pairs for claim in (left - right, right - left)]

    # Facts

    def assume(self, *claims: AffineExpr) -> None:
        rows = [self._row(claim) for claim in claims]
        self._rows += rows

    def assume_any(self, *cases: Sequence[AffineExpr]) -> None:
        """That all the claims of at least one case hold."""
        if len(cases) == 1:
            self.assume(*cases[0])
        elif self.thorough:
            self._choices.append([[self._row(claim) for claim in case] for case in cases])

    def assume_least(self, least: AffineExpr, exprs: Sequence[AffineExpr]) -> None:
        """That `least` is the minimum of `exprs`. Negate all for the maximum."""
        self.assume(*(expr - least for expr in exprs))
        self.assume_any(*([least - expr] for expr in exprs))

    def assume_either(self, chosen: AffineExpr, one: AffineExpr, other: AffineExpr) -> None:
        """That `chosen` equals one of two expressions."""
        self.assume_any(*([chosen - expr, expr - chosen] for expr in (one, other)))
        for low, high in () if self.thorough else ((one, other), (other, one)):
            if self.proves(high - low):
                self.assume(chosen - low, high - chosen)

    def assume_truth(self, condition: Value, is_true: bool) -> None:
        op = condition.producer
        self._conditions += 1
        if op and self._conditions <= _MOST_CONDITIONS and (model := truth_bounds.get(op)):
            model(op, is_true, self)

    # Questions

    def proves(self, *claims: AffineExpr) -> bool:
        """Whether all claims are certain to hold."""
        doubtful = [c for c in claims if not isinstance(c, AffineConstant) or c.value < 0]
        denials = (combination((-1, self._row(claim)), (-1, {ONE: 1})) for claim in doubtful)
        return all(next(self._cases([denial]), None) is None for denial in denials)

    def lower(self, expr: AffineExpr) -> int | None:
        """A constant that `expr` is never below."""
        goal, definition = self._goal(expr)

        def least(system: System) -> int | None:
            rows = [row for row in system.projected([goal]).rows if row[goal] > 0]
            return -rows[0].get(ONE, 0) if rows else None

        while self._pending and not self.thorough:
            if (first := least(System(self._rows + definition))) is not None:
                return first
            self._describe_next()
        found = [least(system) for system in self._cases(definition)]
        known = [bound for bound in found if bound is not None]
        return min(known, default=None) if len(known) == len(found) else None

    def upper(self, expr: AffineExpr) -> int | None:
        """A constant that `expr` is never above."""
        negated = self.lower(-expr)
        return None if negated is None else -negated

    def limits(self, expr: AffineExpr, sign: int) -> tuple[AffineMap, list[Quantity]]:
        """Expressions of the quantities that `stop` accepts, which are the map's symbols.

        `expr` is at most each of them if `sign` is 1, at least each if -1, and equal to each if 0.
        """
        goal, definition = self._goal(expr)
        self._describe_pending()
        given = {
            variable: quantity
            for quantity, variable in self._variables.items()
            if not isinstance(quantity, AffineExpr) and self._stop(quantity)
        }
        system = System(self._rows + definition).projected([goal, *given])
        rows = [row for row in system.rows if row.get(goal, 0) * (sign or 1) < 0]
        rows = [row for row in rows if sign or system.is_equation(row)]
        used = [variable for variable in given if any(variable in row for row in rows)]
        symbols = dict(zip(used, symbol_exprs(len(used))))
        exprs = []
        for row in rows:
            terms = (symbol * row.get(variable, 0) for variable, symbol in symbols.items())
            rest = sum(terms, as_expr(0)) + row.get(ONE, 0)
            exprs.append(rest // -row[goal] if sign >= 0 else (-rest).ceildiv(row[goal]))
        return AffineMap(0, len(used), exprs), [given[variable] for variable in used]

    def seen_outside(self, op: Operation, item: Mixed | Size) -> AffineExpr | None:
        """`item`, which `op` may define in a region, in terms of what is defined before `op`.

        Facts from within the region hold only if it runs, so they stay out of this set.
        """
        inner = Bounds(stop=lambda each: not op.encloses(value_of(each).block.parent_op))
        exprs = self.apply(*inner.limits(inner[item], 0))
        return exprs[0] if exprs else None

    # From quantities to rows

    def _name(self, quantity: Quantity) -> AffineExpr:
        if quantity not in self._variables:
            variable = self._variables[quantity] = len(self._variables)
            if isinstance(quantity, tuple):
                self._rows.append({variable: 1})
            if variable < self._most_quantities and not self._stop(quantity):
                self._pending.append(quantity)
        return AffineDim(self._variables[quantity])

    def _describe_pending(self) -> None:
        while self._pending:
            self._describe_next()

    def _describe_next(self) -> None:
        quantity = self._pending.pop(0)
        if (exact := self._describe(quantity)) is not None:
            self.assume(self[quantity] - exact, exact - self[quantity])

    def _describe(self, quantity: Quantity) -> AffineExpr | None:
        value = value_of(quantity)
        op = value.producer or (value.block.parent_op if value.block.is_entry else None)
        if op is None:
            return None
        if isinstance(quantity, Value):
            describe_value = value_bounds.get(op)
            return describe_value(op, value, self) if describe_value else None
        describe_size = size_bounds.get(op)
        return describe_size(op, *quantity, self) if describe_size else None

    def _row(self, expr: AffineExpr) -> Row:
        match expr:
            case AffineConstant(number):
                return {ONE: number} if number else {}
            case AffineDim():
                return {expr.position: 1}
            case AffineBinary("+", lhs, rhs):
                return combination((1, self._row(lhs)), (1, self._row(rhs)))
            case AffineBinary("*", lhs, AffineConstant(factor)):
                return combination((factor, self._row(lhs)))
            case AffineBinary("mod", lhs, AffineConstant(divisor)) if divisor > 0:
                quotient = self._row(AffineBinary("floordiv", lhs, AffineConstant(divisor)))
                return combination((1, self._row(lhs)), (-divisor, quotient))
        if expr not in self._variables:
            self._variables[expr] = len(self._variables)
            self._confine(AffineDim(self._variables[expr]), expr)
        return {self._variables[expr]: 1}

    def _confine(self, local: AffineExpr, expr: AffineExpr) -> None:
        """States what is linear about `local`, which stands for `expr`."""
        match expr:
            case AffineBinary("floordiv" | "ceildiv" as kind, lhs, AffineConstant(n)) if n > 0:
                gap = combination((1, self._row(lhs)), (-n, self._row(local)))
                gap = gap if kind == "floordiv" else combination((-1, gap))
                self._rows += [gap, combination((-1, gap), (n - 1, {ONE: 1}))]
            case AffineBinary("mod", _, rhs):
                self.assume_any([local, rhs - local - 1], [-rhs])
            case AffineBinary(_, lhs, rhs):
                self.assume_any([local], [-lhs - 1], [-rhs - 1])

    def _goal(self, expr: AffineExpr) -> tuple[int, list[Row]]:
        """A variable that nothing else uses, and the rows that make it `expr`."""
        goal = ONE - 1
        difference = combination((1, {goal: 1}), (-1, self._row(expr)))
        return goal, [difference, combination((-1, difference))]

    def _cases(self, extra: list[Row]) -> Iterator[System]:
        """Systems that may have solutions, and that together have all of those with `extra`."""
        self._describe_pending()
        pending, budget = [(self._rows + extra, 0)], _MOST_CASES
        while pending:
            rows, decided = pending.pop()
            system = System(rows)
            if system.has_no_solution():
                continue
            budget -= 1 + (len(rows) // _ROWS_OF_A_CASE) ** 2
            if decided == len(self._choices) or budget < 0:
                yield system
            else:
                pending += [(system.rows + case, decided + 1) for case in self._choices[decided]]
