"""What each type becomes in a conversion."""

from __future__ import annotations

from pyopt.hints import Iterable, mypyc_attr
from pyopt.ir.operation import Operation
from pyopt.ir.types import Type
from pyopt.ir.value import Value
from pyopt.rewrite.builder import Builder


@mypyc_attr(allow_interpreted_subclasses=True)
class TypeConverter:
    """Override `rule`, and the `materialize` methods to bridge old and new types with real ops."""

    def __init__(self) -> None:
        self.converted: dict[Type, Type | None] = {}

    def rule(self, type: Type) -> Type | None:
        """What `type` becomes, or None if it cannot be converted. Asked once for each type."""
        return type

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value | None:
        """Builds a value of the new `type` from `inputs`, which stand for one of type `original`.

        None leaves a `builtin.unrealized_conversion_cast`.
        """
        return None

    def materialize_source(self, b: Builder, type: Type, inputs: list[Value]) -> Value | None:
        """Builds a value of the old `type` from what replaced it, for its remaining users."""
        return None

    def convert(self, type: Type) -> Type | None:
        return convert_type(self, type)

    def convert_all(self, types: Iterable[Type]) -> list[Type] | None:
        converted = [convert_type(self, type) for type in types]
        return None if None in converted else [type for type in converted if type is not None]

    def is_legal(self, op: Operation) -> bool:
        """Whether the types of the operands and results of `op` stay as they are."""
        return all(convert_type(self, type) is type for type in op.operand_types + op.types)


def convert_type(converter: TypeConverter, type: Type) -> Type | None:
    converted = converter.converted.get(type)
    if converted is None and type not in converter.converted:
        converted = converter.converted[type] = converter.rule(type)
    return converted
