"""Scalars of every kind of number, with operators that mean what stablehlo's ops do."""

from __future__ import annotations

from pyopt.dialects import arith, complex, math
from pyopt.hints import Self
from pyopt.ir import (
    I1,
    I64,
    INDEX,
    ComplexType,
    Float,
    FloatType,
    IntegerType,
    TupleType,
    Type,
    Value,
)
from pyopt.rewrite import Builder
from pyopt.transforms.building.terms import Term


def signless(type: Type) -> Type:
    if isinstance(type, TupleType):
        return TupleType([signless(part) for part in type.parts() if isinstance(part, Type)])
    element = type.element_type
    if isinstance(element, IntegerType) and element.signedness:
        return type.with_element_type(IntegerType(element.width))
    return type


def element_of(b: Builder, scalar: Value, type: Type) -> Element:
    """A signless `scalar`, read as an element of `type`."""
    element = type.element_type
    is_unsigned = isinstance(element, IntegerType) and element.signedness == "u"
    return Unsigned(b, scalar) if is_unsigned else Element(b, scalar)


class Element(Term):
    """A signed integer, a bool, a float or a complex number."""

    @property
    def is_unsigned(self) -> bool:
        return self.element is I1

    @property
    def is_complex(self) -> bool:
        return isinstance(self.element, ComplexType)

    @property
    def is_integer(self) -> bool:
        return isinstance(self.element, IntegerType)

    # Complex numbers

    @property
    def real(self) -> Self:
        return self.apply(complex.Re) if self.is_complex else self

    @property
    def imag(self) -> Self:
        return self.apply(complex.Im) if self.is_complex else self.constant(0)

    def with_imag(self, imag: Term | float) -> Self:
        type = ComplexType(self.element)
        return self.emit(complex.Create(self.value, self.operand(imag), type=type))

    def conjugate(self) -> Self:
        return self.apply(complex.Conj) if self.is_complex else self

    def constant(self, number: float | Float, element: Type | None = None) -> Self:
        element = element or self.element
        if isinstance(element, ComplexType):
            return super().constant(number, element.part_type).with_imag(0)
        return super().constant(number, element)

    # Operators

    def __add__(self, other: Term | float) -> Self:
        if self.element is I1:
            return self.apply(arith.OrI, other)
        return self.apply(complex.Add, other) if self.is_complex else super().__add__(other)

    def __sub__(self, other: Term | float) -> Self:
        return self.apply(complex.Sub, other) if self.is_complex else super().__sub__(other)

    def __mul__(self, other: Term | float) -> Self:
        return self.apply(complex.Mul, other) if self.is_complex else super().__mul__(other)

    def __truediv__(self, other: Term | float) -> Self:
        return self.apply(complex.Div if self.is_complex else arith.DivF, other)

    def __rsub__(self, other: float) -> Self:
        return self.constant(other) - self

    def __rtruediv__(self, other: float) -> Self:
        return self.constant(other) / self

    def __neg__(self) -> Self:
        if self.is_integer:
            return 0 - self
        return self.apply(complex.Neg if self.is_complex else arith.NegF)

    def __abs__(self) -> Self:
        if self.is_integer:
            return self if self.is_unsigned else self.apply(math.AbsI)
        return self.apply(complex.Abs if self.is_complex else math.AbsF)

    def __invert__(self) -> Self:
        return self ^ -1

    # Order

    def compare(self, relation: str, other: Self | float) -> Self:
        """`relation` is eq, ne, lt, le, gt or ge. Complex numbers go by their real parts first."""
        is_equality = relation in ("eq", "ne")
        if self.is_float:
            return self.test("une" if relation == "ne" else f"o{relation}", other)
        if not self.is_complex:
            prefix = "" if is_equality else "u" if self.is_unsigned else "s"
            return self.test(prefix + relation, other)
        if is_equality:
            return self.apply(complex.Equal if relation == "eq" else complex.NotEqual, other)
        rhs = self.of(self.operand(other))
        by_real, by_imag = (
            self.real.compare(relation, rhs.real),
            self.imag.compare(relation, rhs.imag),
        )
        return self.real.compare("eq", rhs.real).select(by_imag, by_real)

    def __lt__(self, other: Self | float) -> Self:
        return self.compare("lt", other)

    def __gt__(self, other: Self | float) -> Self:
        return self.compare("gt", other)

    def equals(self, other: Self | float) -> Self:
        return self.compare("eq", other)

    @property
    def is_nan(self) -> Self:
        return self.test("uno", self)

    def totally_ordered(self) -> Self:
        """A float as an integer of the same order, in which -0 and the NaNs have a place too."""
        if not self.is_float:
            return self
        bits = self.bitcast()
        return bits ^ (bits.apply(arith.ShRSI, self.element.width - 1) >> 1)

    def max(self, other: Self | float) -> Self:
        if self.is_complex:
            return self.compare("ge", other).select(self, self.of(self.operand(other)))
        for_integers = arith.MaxUI if self.is_unsigned else arith.MaxSI
        return self.apply(arith.MaximumF if self.is_float else for_integers, other)

    def min(self, other: Self | float) -> Self:
        if self.is_complex:
            return self.compare("le", other).select(self, self.of(self.operand(other)))
        for_integers = arith.MinUI if self.is_unsigned else arith.MinSI
        return self.apply(arith.MinimumF if self.is_float else for_integers, other)

    # Conversions

    def to(self, element: Type) -> Element:
        """The same number, or one near it, as an `element` that may be unsigned or complex."""
        target = signless(element)
        if target is self.element:
            result: Term = self
        elif isinstance(target, ComplexType):
            result = self.real.to(target.part_type).with_imag(self.imag.to(target.part_type))
        elif target is I1:
            result = self.compare("ne", 0)
        elif self.is_complex:
            result = self.real.to(element)
        elif self.is_float and isinstance(element, IntegerType):
            result = self._saturated(element)
        elif not self.is_unsigned:
            result = self.convert(target)
        elif isinstance(target, FloatType):
            result = self.cast(arith.UIToFP, target)
        else:
            result = self.resize(target)
        return element_of(self.b, result.value, element)

    def _saturated(self, element: IntegerType) -> Self:
        is_unsigned, target = element.signedness == "u", signless(element)
        limit = 1 << element.width - (not is_unsigned)
        least = 0 if is_unsigned else -limit
        result = self.cast(arith.FPToUI if is_unsigned else arith.FPToSI, target)
        fits = limit.bit_length() - 1 <= self.format.max_exponent or self.format.has_infinity
        if fits:
            result = self.test("oge", float(limit)).select(limit - 1, result)
        if fits or is_unsigned:
            result = self.test("ole", float(least)).select(least, result)
        return self.is_nan.select(0, result)

    def clamped_index(self, highest: int) -> Value:
        """The nearest index from 0 to `highest`."""
        wide = self.to(IntegerType(64, "u") if self.is_unsigned else I64)
        return wide.max(0).min(highest).convert(INDEX).value


class Unsigned(Element):
    @property
    def is_unsigned(self) -> bool:
        return True
