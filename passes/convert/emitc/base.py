"""What the conversions to emitc have in common."""

from __future__ import annotations

from pyopt.dialects import emitc
from pyopt.hints import ClassVar
from pyopt.ir import INDEX, IntegerAttr, MemRefType, Operation, Type, Value
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, PatternSet, Target, TypeConverter, convert

SIZE = emitc.SizeType()


class CTypes(TypeConverter):
    def __init__(self, converts_index: bool, converts_memrefs: bool) -> None:
        super().__init__()
        self._converts_index = converts_index
        self._converts_memrefs = converts_memrefs

    def rule(self, type: Type) -> Type | None:
        if type is INDEX and self._converts_index:
            return SIZE
        if isinstance(type, MemRefType) and self._converts_memrefs:
            element = self.rule(type.element_type)
            is_array = type.has_static_shape and type.has_identity_layout and type.rank
            if is_array and element and 0 not in type.shape:
                return emitc.ArrayType(type.shape, element)
        return type if emitc.is_supported(type) else None


class LowerToC(Pass):
    lowerings: ClassVar[PatternSet]
    illegal: ClassVar[tuple[str | type[Operation], ...]]

    def types(self) -> TypeConverter:
        return CTypes(converts_index=True, converts_memrefs=False)

    def target(self) -> Target:
        return Target().legal("emitc").illegal(*self.illegal)

    def run(self, op: Operation) -> None:
        convert(op, self.lowerings, self.target(), self.types(), options=self)


def constant(b: Builder, number: int, type: Type) -> Value:
    stored = INDEX if isinstance(type, emitc.PointerWide) else type
    return b.emit(emitc.Constant(IntegerAttr(number, stored), type=type))


def cast(b: Builder, value: Value, type: Type) -> Value:
    return value if value.type is type else b.emit(emitc.Cast(value, type=type))
