"""What each type becomes in a conversion."""

from __future__ import annotations

from pyopt.hints import Iterable, Sequence, mypyc_attr
from pyopt.ir.attributes import TypeAttr
from pyopt.ir.operation import Operation
from pyopt.ir.traits import FUNCTION
from pyopt.ir.types import FunctionType, Type
from pyopt.ir.value import Value
from pyopt.rewrite.builder import Builder


@mypyc_attr(allow_interpreted_subclasses=True)
class TypeConverter:
    """Override `rule`, and the `materialize` methods to bridge old and new types with real ops."""

    def __init__(self) -> None:
        self.converted: dict[Type, Type | None] = {}
        self.splits: dict[Type, list[Type]] = {}

    def rule(self, type: Type) -> Type | None:
        """What `type` becomes, or None if it cannot be converted. Asked once for each type."""
        return type

    def split(self, type: Type) -> Sequence[Type] | None:
        """The two or more new types that `type` becomes, or None to leave it to `rule`."""
        return None

    def materialize_parts(
        self, b: Builder, types: list[Type], whole: Value
    ) -> Sequence[Value] | None:
        """Builds the values, of the `types` that `split` gave, that stand for `whole`."""
        return None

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
        """Whether the types of its operands, results, block arguments and signature all stay."""
        types = op.operand_types + op.types
        for region in op.regions:
            for block in region.blocks:
                types += block.argument_types
        signature = signature_of(op)
        if signature is not None:
            types += [*signature.inputs, *signature.results]
        return all(convert_type(self, type) is type for type in types)


def signature_of(op: Operation) -> FunctionType | None:
    holder = op.attr("function_type") if op.has_trait(FUNCTION) else None
    signature = holder.value if isinstance(holder, TypeAttr) else None
    return signature if isinstance(signature, FunctionType) else None


def convert_type(converter: TypeConverter, type: Type) -> Type | None:
    """The one type that `type` becomes. For one that is split, None: see `converter.splits`."""
    converted = converter.converted.get(type)
    if converted is None and type not in converter.converted:
        parts = converter.split(type)
        if parts is None:
            converted = converter.rule(type)
        elif len(parts) < 2:
            raise ValueError(f"'{type}' must be split into two types or more, not {len(parts)}")
        else:
            converter.splits[type] = list(parts)
        converter.converted[type] = converted
    return converted
