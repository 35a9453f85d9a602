"""The types of tiles and of their slices, and what all ops on tiles share."""

from __future__ import annotations

from pyopt.define import Op, TypeConstraint
from pyopt.define.enums import Enum
from pyopt.ir import (
    BF16,
    F16,
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    IntegerAttr,
    IntegerType,
    Type,
    Value,
    VectorType,
)

TILE_ELEMENTS = (I8, I16, I32, I64, IntegerType(128), F16, BF16, F32, F64)

slice_layout = Enum("::mlir::arm_sme::TileSliceLayout", "horizontal vertical").as_attribute(
    "arm_sme.layout", "Layout of a tile slice"
)
combining_kind = Enum("::mlir::arm_sme::CombiningKind", "add sub").as_attribute(
    "arm_sme.kind", "Kind of combining function"
)
element_size = Enum("::mlir::arm_sme::TypeSize", "byte half word double").as_attribute(
    "arm_sme.type_size", "Size of a vector element type"
)


def slice_of(element: Type) -> VectorType:
    return VectorType([128 // element.width], element, [True])


def tile_of(element: Type) -> VectorType:
    return VectorType([128 // element.width] * 2, element, [True, True])


def is_tile(type: Type) -> bool:
    return type.element_type in TILE_ELEMENTS and type is tile_of(type.element_type)


any_tile = TypeConstraint("a vector type that fits into a SME tile", is_tile, VectorType)
tile_slice = TypeConstraint(
    "a vector type that matches the size of a SVE vector",
    lambda type: type.element_type in TILE_ELEMENTS and type is slice_of(type.element_type),
    VectorType,
)


class TileOp(Op):
    """An op on one tile, which allocation numbers with the attribute `tile_id`."""

    @property
    def tile_operand(self) -> Value | None:
        return next((value for value in self.operands if is_tile(value.type)), None)

    @property
    def tile_type(self) -> VectorType:
        return (self.tile_operand or self.results[0]).vector_type

    @property
    def assigned_tile(self) -> int | None:
        number = self.attr("tile_id")
        return number.value if isinstance(number, IntegerAttr) else None

    def assign_tile(self, number: int) -> None:
        self.set_attr("tile_id", IntegerAttr(number, I32))
