"""The attribute of the complex dialect."""

from __future__ import annotations

from pyopt.define.terms import ATTRIBUTE, DialectAttribute, parameter
from pyopt.hints import TYPE_CHECKING, Self
from pyopt.ir import F64, ComplexType, FloatAttr, FloatType

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter


class NumberAttr(DialectAttribute, name="complex.number"):
    """`#complex.number<:f32 1.0, 0.0>`."""

    real: FloatAttr = parameter(ATTRIBUTE)
    imaginary: FloatAttr = parameter(ATTRIBUTE)

    @property
    def type(self) -> ComplexType:
        return ComplexType(self.real.type)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        p.expect(":")
        start = p.start
        type = p.type()
        if not isinstance(type, FloatType):
            raise p.plain_error(
                "element type of the complex attribute must be float like type", start
            )
        real, _ = p.float_literal(F64.format).convert(type.format)
        p.expect(",")
        imaginary, _ = p.float_literal(F64.format).convert(type.format)
        p.expect(">")
        return cls(FloatAttr(real, type), FloatAttr(imaginary, type))

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<:{self.real.type} {self.real.value.text()}, {self.imaginary.value.text()}>")
