"""From the integers and sizes of a program to polynomials, and back."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from math import prod

from pyopt.analysis.bounds import Bounds, Quantity, value_of
from pyopt.dialects import affine, arith, index, memref, tensor
from pyopt.dialects.affine.expansion import expand_expr
from pyopt.hints import Sequence, TypeAlias
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import DYNAMIC, ELEMENTWISE, INDEX, AffineExpr, AffineMap, Operation, Value
from pyopt.ir.affine import AffineBinary, AffineConstant, AffineDim, AffineSymbol, as_expr
from pyopt.rewrite import Builder
from pyopt.transforms.checks.polynomials import ONE, Polynomial
from pyopt.transforms.checks.verification import query

_EXTREMA = {"min": arith.MinSI, "max": arith.MaxSI}
_MOST_FACTORS = 24  # beyond which a value is not looked into


@dataclass(frozen=True)
class Applied:
    """`min`, `max`, or one of the divisions of affine expressions."""

    function: str
    operands: tuple[Polynomial, Polynomial]


Variable: TypeAlias = "Quantity | Applied"
Item: TypeAlias = "Polynomial | Mixed"


def is_elementwise(op: Operation) -> bool:
    """Whether all of its tensors have one shape, unlike those of a choice between two."""
    is_choice = isinstance(op, arith.Select) and not op.condition.type.rank
    return op.has_trait(ELEMENTWISE) and not is_choice


class Quantities:
    """Looks through arithmetic and through the ops that hand sizes on, as far as that is exact."""

    def __init__(self) -> None:
        self._variables: list[Variable] = []
        self._opaque: dict[Variable, Polynomial] = {}
        self._known: dict[Quantity, Polynomial] = {}

    def __getitem__(self, item: Item) -> Polynomial:
        if not isinstance(item, Value):
            return Polynomial.of(item)
        if item not in self._known:
            self._remember(item, self._integer(item))
        return self._known[item]

    def size(self, value: Value, dim: int) -> Polynomial:
        if value.type.shape[dim] != DYNAMIC:
            return Polynomial.of(value.type.shape[dim])
        if (value, dim) not in self._known:
            self._remember((value, dim), self._size(value, dim))
        return self._known[value, dim]

    def shape(self, value: Value) -> list[Polynomial]:
        return [self.size(value, dim) for dim in range(value.type.rank)]

    def count(self, value: Value) -> Polynomial:
        return prod(self.shape(value), start=ONE)

    def variable(self, variable: Variable) -> Polynomial:
        if variable not in self._opaque:
            self._opaque[variable] = Polynomial.variable(len(self._variables))
            self._variables.append(variable)
        return self._opaque[variable]

    def apply(self, map: AffineMap, items: Sequence[Item]) -> list[Polynomial]:
        def evaluate(expr: AffineExpr) -> Polynomial:
            if isinstance(expr, AffineDim | AffineSymbol):
                return self[items[expr.position + map.num_dims * isinstance(expr, AffineSymbol)]]
            if isinstance(expr, AffineConstant):
                return Polynomial.of(expr.value)
            assert isinstance(expr, AffineBinary)
            lhs, rhs = evaluate(expr.lhs), evaluate(expr.rhs)
            if expr.kind in ("+", "*"):
                return lhs + rhs if expr.kind == "+" else lhs * rhs
            return self.variable(Applied(expr.kind, (lhs, rhs)))

        return [evaluate(expr) for expr in map.results]

    def extremum(self, function: str, choices: Sequence[Polynomial]) -> Polynomial:
        return reduce(lambda a, b: self.variable(Applied(function, (a, b))), choices)

    def _remember(self, quantity: Quantity, found: Polynomial | None) -> None:
        is_simple = found and sum(len(monomial) for monomial, _ in found.terms) <= _MOST_FACTORS
        self._known[quantity] = found if found and is_simple else self.variable(quantity)

    def _integer(self, value: Value) -> Polynomial | None:
        if (number := constant_int(value)) is not None:
            return Polynomial.of(number)
        match op := value.producer if value.type is INDEX else None:
            case arith.AddI() | index.Add():
                return self[op.lhs] + self[op.rhs]
            case arith.SubI() | index.Sub():
                return self[op.lhs] - self[op.rhs]
            case arith.MulI() | index.Mul():
                return self[op.lhs] * self[op.rhs]
            case arith.IndexCast() if 1 < op.input.type.width <= 64:
                return self[op.input]
            case affine.Apply():
                return self.apply(op.map, op.map_operands)[0]
            case tensor.Dim() | memref.Dim():
                dim = constant_int(op.dimension)
                if dim is not None and 0 <= dim < op.source.type.rank:
                    return self.size(op.source, dim)
        return None

    def _size(self, value: Value, dim: int) -> Polynomial | None:
        """Asks the model of the op that defines `value`, and goes on from that op's operands."""
        op = value.producer or value.block.parent_op
        if op is None:
            return None
        if op is value.producer and is_elementwise(op):
            return next((self.size(v, dim) for v in op.operands if v.type.rank > dim), None)

        def is_given(quantity: Quantity) -> bool:
            source = value_of(quantity)
            return source.producer is not op and not op.encloses(source.block.parent_op)

        bounds = Bounds(stop=is_given)
        map, given = bounds.limits(bounds.size(value, dim), 0)
        items = [self.size(*each) if isinstance(each, tuple) else each for each in given]
        return next(iter(self.apply(map, items)), None)

    # What a polynomial is made of

    def sources(self, polynomial: Polynomial) -> list[Value]:
        """The values that computing it needs."""
        found: list[Value] = []
        for number in polynomial.variables:
            variable = self._variables[number]
            if isinstance(variable, Applied):
                found += [value for part in variable.operands for value in self.sources(part)]
            else:
                found.append(value_of(variable))
        return found

    def is_never_negative(self, polynomial: Polynomial) -> bool:
        """Whether it plainly adds and multiplies sizes."""
        are_sizes = all(isinstance(self._variables[n], tuple) for n in polynomial.variables)
        return are_sizes and all(factor > 0 for _, factor in polynomial.terms)

    def upper_bounds(self, polynomial: Polynomial) -> Sequence[Polynomial]:
        """The operands of a minimum, or else `polynomial` itself."""
        for number in polynomial.variables:
            variable = self._variables[number]
            if isinstance(variable, Applied) and polynomial == self.variable(variable):
                return variable.operands if variable.function == "min" else [polynomial]
        return [polynomial]

    def is_affine(self, polynomial: Polynomial) -> bool:
        variables = [self._variables[number] for number in polynomial.variables]
        return all(
            each.function not in _EXTREMA and all(map(self.is_affine, each.operands))
            for each in variables
            if isinstance(each, Applied)
        )

    def as_affine(self, polynomial: Polynomial, bounds: Bounds) -> AffineExpr:
        def factor(number: int) -> AffineExpr:
            variable = self._variables[number]
            if not isinstance(variable, Applied):
                return bounds[variable]
            lhs, rhs = [self.as_affine(part, bounds) for part in variable.operands]
            return AffineBinary(variable.function, lhs, rhs)

        products = (prod(map(factor, m), start=as_expr(n)) for m, n in polynomial.terms)
        return sum(products, as_expr(0))

    def emit(self, b: Builder, polynomial: Polynomial) -> Value:
        terms = []
        for monomial, coefficient in polynomial.terms or [((), 0)]:
            factors = [self._emit_variable(b, self._variables[number]) for number in monomial]
            factors += [arith.index(b, coefficient)] if coefficient != 1 or not factors else []
            terms.append(reduce(lambda x, y: b.emit(arith.MulI(x, y)), factors))
        return reduce(lambda x, y: b.emit(arith.AddI(x, y)), terms)

    def _emit_variable(self, b: Builder, variable: Variable) -> Value:
        if isinstance(variable, tuple):
            return b.emit(query(variable[0], arith.index(b, variable[1])))
        if isinstance(variable, Value):
            is_index = variable.type is INDEX
            return variable if is_index else b.emit(arith.IndexCast(variable, type=INDEX))
        lhs, rhs = [self.emit(b, part) for part in variable.operands]
        if variable.function in _EXTREMA:
            return b.emit(_EXTREMA[variable.function](lhs, rhs))
        divisor = b.emit(arith.MaxSI(rhs, arith.index(b, 1)))  # this may precede the check of it
        division = AffineBinary(variable.function, AffineDim(0), AffineSymbol(0))
        return expand_expr(b, division, [lhs, divisor], 1)
