"""The passes that change the types of elements."""

from __future__ import annotations

from pyopt.dialects import arith, func, tosa
from pyopt.dialects.tosa.numbers import converted, limits
from pyopt.hints import Any, ClassVar
from pyopt.ir import (
    DYNAMIC,
    F32,
    F64,
    I32,
    I64,
    Attribute,
    BaseTensorType,
    DenseElementsAttr,
    Float,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    Type,
    TypeAttr,
    Value,
)
from pyopt.pipeline import Pass, option
from pyopt.rewrite import (
    Builder,
    Converter,
    PatternSet,
    Replacement,
    Target,
    TypeConverter,
    convert,
)
from pyopt.rewrite.retyping import retype
from pyopt.transforms.retyping import retype_in_place

narrowings = PatternSet()
narrowings.on(func.Func, func.Return)(retype)

_KEEP_VALUES = (
    tosa.Concat,
    tosa.Const,
    tosa.Identity,
    tosa.Pad,
    tosa.Reshape,
    tosa.Reverse,
    tosa.Slice,
    tosa.Tile,
    tosa.Transpose,
)


def drop_signedness(root: Operation) -> None:
    """Makes every integer in `root` signless, whatever its ops then mean."""
    for op in root.find(tosa.Const):
        if isinstance(op.values, DenseElementsAttr):
            op.values = op.values.reshaped(signless(op.values.type))
    retype_in_place(root, signless)


def signless(type: Type) -> Type:
    if not isinstance(type, (BaseTensorType, IntegerType)):
        return type
    return type.with_element_type(arith.signless(type.element_type))


class TosaConvertIntegerTypeToSignless(Pass, name="tosa-convert-integer-type-to-signless"):
    """Make the integers of a function signless."""

    anchor = "func.func"

    def run(self, op: Operation) -> None:
        for inner in op.find(tosa.Operator):
            if _reads_signedness(inner):
                raise inner.error("would compute something else on signless integers")
        drop_signedness(op)


def _reads_signedness(op: tosa.Operator) -> bool:
    source = op.operand_types[0] if op.uses else None
    if isinstance(op, tosa.Cast) and source is not None:
        given, due = source.element_type, op.type.element_type
        if isinstance(given, IntegerType) and isinstance(due, IntegerType):
            return bool(given.signedness) and given.width < due.width
        return signless(given) is not given or signless(due) is not due
    is_ordering = isinstance(op, (tosa.MeetsNaNs, tosa.Greater, tosa.GreaterEqual))
    return is_ordering and source is not None and signless(source) is not source


class _Narrower(TypeConverter):
    def __init__(self, wide: Type, narrow: Type) -> None:
        super().__init__()
        self.wide, self.narrow = wide, narrow

    def rule(self, type: Type) -> Type:
        is_wide = isinstance(type, BaseTensorType) and type.element_type is self.wide
        return type.with_element_type(self.narrow) if is_wide else type

    def materialize_source(self, b: Builder, type: Type, inputs: list[Value]) -> Value:
        return b.emit(tosa.Cast(inputs[0], type=type))

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value:
        return self.materialize_source(b, type, inputs)


class _Narrowing(Pass):
    anchor = "func.func"
    wide: ClassVar[Type]
    narrow: ClassVar[Type]
    aggressive_rewrite: bool = option(default=False, help="Narrow even what may lose data.")
    convert_function_boundaries: bool = option(
        default=False, help="Narrow arguments and results too, instead of casting them."
    )

    def run(self, op: Operation) -> None:
        types = _Narrower(self.wide, self.narrow)
        target = Target().legal(Operation).legal_if(types.is_legal, "tosa")
        if self.convert_function_boundaries:
            target.legal_if(types.is_legal, func.Func, func.Return)
        convert(op, narrowings, target, types, full=True, options=self)

    def is_safe(self, op: tosa.Operator, new: Converter) -> bool:
        if isinstance(op, tosa.Cast):
            given, due = (new.type(type).element_type for type in (op.input.type, op.type))
            are_integers = isinstance(given, IntegerType) and isinstance(due, IntegerType)
            return not are_integers or given.width <= due.width
        if isinstance(op, tosa.ArgMax) and self.wide is I64:
            size = op.input.type.shape[op.axis] if op.input.type.has_rank else DYNAMIC
            return 0 <= size < limits(I32)[1]
        return isinstance(op, _KEEP_VALUES) or (isinstance(op, tosa.Clamp) and self.wide is I64)

    def narrowed(self, attribute: Attribute) -> Attribute | None:
        """None if data would be lost."""
        if isinstance(attribute, TypeAttr) and attribute.value is self.wide:
            return TypeAttr(self.narrow)
        if attribute.type is None or attribute.type.element_type is not self.wide:
            return attribute
        if isinstance(attribute, (IntegerAttr, FloatAttr)):
            olds: list[Any] = [attribute.value]
        elif isinstance(attribute, DenseElementsAttr):
            olds = [attribute.element(0)] if attribute.is_splat else attribute.values()
        else:
            return None
        news: list[Any] = [self._nearest(number) for number in olds]
        if not self.aggressive_rewrite and [converted(n, self.wide) for n in news] != olds:
            return None
        if isinstance(attribute, DenseElementsAttr):
            return DenseElementsAttr.from_values(
                attribute.type.with_element_type(self.narrow), news
            )
        return type(attribute)(news[0], self.narrow)

    def _nearest(self, number: int | Float) -> int | Float | None:
        low, high = limits(I32)
        return converted(number, F32) if isinstance(number, Float) else min(max(number, low), high)


@narrowings.on(tosa.Operator)
def narrow_op(op: tosa.Operator, new: Converter) -> Replacement:
    settings = new.options
    assert isinstance(settings, _Narrowing)
    if not settings.aggressive_rewrite and not settings.is_safe(op, new):
        return None
    attrs = {name: settings.narrowed(value) for name, value in op.attrs.items()}
    if None in attrs.values():
        return None
    for name, value in attrs.items():
        op.set_attr(name, value)
    return retype(op, new)


class TosaNarrowI64ToI32(_Narrowing, name="tosa-narrow-i64-to-i32"):
    """Make tosa ops work on i32 instead of i64."""

    display_name = "TosaNarrowI64ToI32Pass"
    wide, narrow = I64, I32


class TosaNarrowF64ToF32(_Narrowing, name="tosa-narrow-f64-to-f32"):
    """Make tosa ops work on f32 instead of f64."""

    display_name = "TosaNarrowF64ToF32Pass"
    wide, narrow = F64, F32
