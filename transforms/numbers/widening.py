"""Computes in a wider float type what a target cannot compute in a narrow one."""

from __future__ import annotations

from pyopt.dialects import arith, vector
from pyopt.hints import Callable, Collection
from pyopt.ir import FloatType, Operation, Type, Value
from pyopt.ir.floats import FORMATS
from pyopt.rewrite import Builder, Converter, PatternSet, Target, TypeConverter, convert
from pyopt.rewrite.legality import Subject
from pyopt.transforms.building.vectors import through_mask

_MAY_CANCEL = frozenset(("contract",))  # lets a later fold drop the rounding between two ops


def float_type_named(name: str, role: str, root: Operation) -> FloatType:
    if name not in FORMATS:
        raise root.plain_error(f"could not map {role} type '{name}' to a known floating-point type")
    return FloatType(name)


class _WiderTypes(TypeConverter):
    def __init__(self, is_unsupported: Callable[[Type], bool], wide: Type) -> None:
        super().__init__()
        self.is_unsupported = is_unsupported
        self.wide = wide

    def rule(self, type: Type) -> Type | None:
        element = type.element_type
        is_widened = isinstance(element, FloatType) and self.is_unsupported(element)
        return type.with_element_type(self.wide) if is_widened else type

    def materialize_target(
        self, b: Builder, type: Type, inputs: list[Value], original: Type
    ) -> Value | None:
        return b.emit(arith.ExtF(inputs[0], _MAY_CANCEL, type=type))


def widen_floats(
    root: Operation,
    is_unsupported: Callable[[Type], bool],
    wide: Type,
    subjects: Collection[Subject],
    exempt: Collection[Subject],
) -> None:
    """Extends the operands of the `subjects` that are not `exempt`, and truncates their results."""
    types, patterns = _WiderTypes(is_unsupported, wide), PatternSet()
    patterns.add(vector.Maskable, through_mask(lambda op, rw, mask: _widened(op, rw, mask)[0]))
    patterns.add(Operation, _widened)
    target = Target().legal(Operation, *exempt).legal_if(types.is_legal, *subjects)
    convert(root, patterns, target, types)


def _widened(op: Operation, new: Builder, mask: Value | None = None) -> list[Value]:
    assert isinstance(new, Converter)
    computed = copy_under_mask(new, op, new.all(op.operands), new.types(op.types), mask)
    mode = arith.other_rounding(op)
    return [
        value if value.type is type else new.emit(arith.TruncF(value, mode, _MAY_CANCEL, type=type))
        for value, type in zip(computed, op.types)
    ]


def copy_under_mask(
    b: Builder, op: Operation, operands: list[Value], types: list[Type], mask: Value | None
) -> list[Value]:
    """The results of an op like `op`, with other operands and types."""
    copy = b.insert_like(op, operands, types)
    if mask is not None:
        assert isinstance(copy, vector.Maskable)
        copy = b.insert(vector.Mask.around(copy, mask))
    return list(copy.results)
