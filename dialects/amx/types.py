"""The type of a tile register."""

from __future__ import annotations

from pyopt.define import TypeConstraint
from pyopt.define.terms import INTEGER, TYPE, DialectType, list_of, parameter
from pyopt.define.types import any_of, f32, i8, i32
from pyopt.dialects.x86vector.constraints import bf16, f16
from pyopt.hints import Self, Sequence
from pyopt.ir import Type
from pyopt.syntax import AttributeParser, AttributePrinter

MOST_ROWS, MOST_ROW_BYTES = 16, 64

_any_element = any_of(f32, f16, bf16, i32, i8)


class TileType(DialectType, name="amx.tile"):
    """A matrix in a tile register, which has room for 16 rows of 64 bytes."""

    sizes: Sequence[int] = parameter(list_of(INTEGER))
    element: Type = parameter(TYPE)

    @property
    def rows(self) -> int:
        return self.sizes[0]

    @property
    def row_bytes(self) -> int:
        return self.sizes[1] * self.element.width // 8

    @property
    def fits(self) -> bool:
        return self.rows <= MOST_ROWS and self.row_bytes <= MOST_ROW_BYTES

    @classmethod
    def parse_body(cls, p: AttributeParser) -> Self:
        p.expect("<")
        sizes, element = p.dimension_list(allow_dynamic=False), p.type()
        p.expect(">")
        return cls(sizes, element)

    def print_body(self, p: AttributePrinter) -> None:
        p.write(f"<{''.join([f'{size}x' for size in self.sizes])}")
        p.type(self.element)
        p.write(">")

    def problem(self) -> str | None:
        if _any_element.accepts(self.element):
            return None
        return f"failed to verify 'elementType': {_any_element.summary}"


def tile_of(element: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        f"tile of {element.summary} values",
        lambda type: len(type.sizes) == 2 and element.accepts(type.element),
        TileType,
    )


any_tile = tile_of(_any_element)
half_tile = tile_of(any_of(f16, bf16))
