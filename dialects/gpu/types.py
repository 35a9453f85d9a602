"""The types of the gpu dialect."""

from __future__ import annotations

from pyopt.define.terms import INTEGER, STRING, TYPE, DialectType, list_of, parameter
from pyopt.hints import Self, Sequence
from pyopt.ir import F16, F32, F64, I32, Type
from pyopt.syntax import AttributeParser, AttributePrinter


class TokenType(DialectType, name="gpu.async.token"):
    """Stands for the end of some work on the device."""


class MatrixType(DialectType, name="gpu.mma_matrix"):
    """A matrix that the threads of a subgroup hold together. Its role is "AOp", "BOp" or "COp"."""

    sizes: Sequence[int] = parameter(list_of(INTEGER))
    element: Type = parameter(TYPE)
    role: str = parameter(STRING)

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        sizes, element = p.dimension_list(allow_dynamic=False), p.type()
        p.expect(",")
        role = p.string()
        p.expect(">")
        return cls(sizes, element, role)

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f'<{"".join([f"{size}x" for size in self.sizes])}{self.element}, "{self.role}">')

    def problem(self) -> str | None:
        if self.role not in ("AOp", "BOp", "COp"):
            return "operand expected to be one of AOp, BOp or COp"
        if len(self.sizes) != 2:
            return "MMAMatrixType must have exactly two dimensions"
        if self.element not in (I32, F16, F32, F64) and str(self.element) not in ("si8", "ui8"):
            return "MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64"
        return None


TOKEN = TokenType()
token = TokenType.constraint("async token type")
