"""Values whose operators insert ops, so that a formula reads as a formula.

x, y = operands_of(op, builder)
return (x * x + 1).test("olt", y).select(x, y).value

Ops are inserted in the order in which Python evaluates them, and a number just before its user.
"""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import arith, math
from pyopt.hints import Callable, Mapping, Self, TypeAlias
from pyopt.ir import F32, I64, INDEX, Float, FloatType, IntegerType, Operation, Type, Value
from pyopt.ir.floats import FloatFormat
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter

Formula: TypeAlias = "Callable[..., Term | None]"


class Term:
    """A scalar, vector or tensor. An op on floats gets the flags of its first term."""

    def __init__(self, b: Builder, value: Value, fastmath: frozenset[str] = arith.NO_FLAGS) -> None:
        self.b = b
        self.value = value
        self.fastmath = fastmath

    @property
    def element(self) -> Type:
        return self.value.type.element_type

    @property
    def is_float(self) -> bool:
        return isinstance(self.element, FloatType)

    @property
    def format(self) -> FloatFormat:
        assert isinstance(self.element, FloatType)
        return self.element.format

    def flagged(self, fastmath: frozenset[str]) -> Self:
        return type(self)(self.b, self.value, fastmath)

    @property
    def strict(self) -> Self:
        return self.flagged(arith.NO_FLAGS)

    # Making terms

    def of(self, value: Value) -> Self:
        return type(self)(self.b, value, self.fastmath)

    def emit(self, op: Operation) -> Self:
        return self.of(self.b.emit(op))

    def constant(self, number: float | Float, element: Type | None = None) -> Self:
        """`number` in the shape of this term, and by default with its elements."""
        shaped = self.value.type.with_element_type(element or self.element)
        return self.of(arith.constant(self.b, number, shaped))

    def constants(self, *numbers: float, element: Type | None = None) -> list[Self]:
        return [self.constant(number, element) for number in numbers]

    def operand(self, other: Term | float) -> Value:
        return (other if isinstance(other, Term) else self.constant(other)).value

    def apply(self, kind: Callable[..., Operation], *others: Term | float) -> Self:
        operands = [self.value, *map(self.operand, others)]
        is_flagged = self.fastmath and self.is_float
        return self.emit(kind(*operands, fastmath=self.fastmath) if is_flagged else kind(*operands))

    def test(self, predicate: str, other: Term | float) -> Self:
        if self.is_float:
            return self.emit(arith.CmpF(predicate, self.value, self.operand(other), self.fastmath))
        return self.emit(arith.CmpI(predicate, self.value, self.operand(other)))

    def select(self, true: Self | float, false: Self) -> Self:
        return false.emit(arith.Select(self.value, false.operand(true), false.value))

    # Conversions

    def cast(self, kind: type[arith.Cast], element: Type) -> Self:
        return self.emit(kind(self.value, type=self.value.type.with_element_type(element)))

    def bitcast(self, element: Type | None = None) -> Self:
        """The same bits, by default as an integer."""
        return self.cast(arith.Bitcast, element or IntegerType(self.element.width))

    def resize(self, element: Type, fastmath: frozenset[str] | None = None) -> Self:
        """A float, or an unsigned integer, in a type of any width."""
        if element.width == self.element.width:
            return self
        grows = self.element.width < element.width
        if not self.is_float:
            return self.cast(arith.ExtUI if grows else arith.TruncI, element)
        shaped = self.value.type.with_element_type(element)
        kind = arith.ExtF if grows else arith.TruncF
        return self.emit(kind(self.value, fastmath=fastmath, type=shaped))

    def convert(self, element: Type) -> Self:
        """The same number, or one near it, in any type. Integers are signed."""
        source, makes_float = self.element, isinstance(element, FloatType)
        if source is element:
            return self
        if INDEX in (source, element):
            is_direct = not (self.is_float or makes_float)
            return (
                self.cast(arith.IndexCast, element)
                if is_direct
                else self.convert(I64).convert(element)
            )
        if self.is_float != makes_float:
            return self.cast(arith.SIToFP if makes_float else arith.FPToSI, element)
        if source.width == element.width:
            return self.resize(F32).resize(element)
        grows = source.width < element.width
        return (
            self.cast(arith.ExtSI, element) if grows and not makes_float else self.resize(element)
        )

    # Operators

    def __add__(self, other: Term | float) -> Self:
        return self.apply(arith.AddF if self.is_float else arith.AddI, other)

    def __sub__(self, other: Term | float) -> Self:
        return self.apply(arith.SubF if self.is_float else arith.SubI, other)

    def __mul__(self, other: Term | float) -> Self:
        return self.apply(arith.MulF if self.is_float else arith.MulI, other)

    def __truediv__(self, other: Term | float) -> Self:
        return self.apply(arith.DivF, other)

    def __neg__(self) -> Self:
        return self.apply(arith.NegF)

    def __abs__(self) -> Self:
        return self.apply(math.AbsF)

    def __and__(self, other: Term | int) -> Self:
        return self.apply(arith.AndI, other)

    def __or__(self, other: Term | int) -> Self:
        return self.apply(arith.OrI, other)

    def __xor__(self, other: Term | int) -> Self:
        return self.apply(arith.XOrI, other)

    def __lshift__(self, other: Term | int) -> Self:
        return self.apply(arith.ShLI, other)

    def __rshift__(self, other: Term | int) -> Self:
        """Fills with zeros."""
        return self.apply(arith.ShRUI, other)


def operands_of(op: Operation, b: Builder) -> list[Term]:
    return [Term(b, operand) for operand in op.operands]


def as_patterns(formulas: Mapping[type[Op], Formula]) -> PatternSet:
    """Patterns that replace each op by a formula of its operands, unless that gives None."""

    def expand(op: Op, rw: Rewriter) -> Replacement:
        if not op.type.has_static_shape or arith.other_rounding(op):  # no term can have these
            return None
        result = formulas[type(op)](*operands_of(op, rw))
        return None if result is None else result.value

    patterns = PatternSet()
    patterns.on(*formulas)(expand)
    return patterns
