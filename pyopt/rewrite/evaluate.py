"""Constant folding of elementwise ops, shared by scalars, splats and dense constants."""

from __future__ import annotations

import _operator
import sys

from pyopt.hints import Any, Callable, Final
from pyopt.ir.attributes import Attribute
from pyopt.ir.dialect import is_built_in
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.integers import MAX_CONSTANT_BITS, signed, unsigned
from pyopt.ir.operation import Operation
from pyopt.ir.types import (
    F32,
    F64,
    I8,
    I16,
    I32,
    I64,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
    Type,
)
from pyopt.rewrite.folding import constant_attr

_HOST_ARITHMETIC: Final = (_operator.add, _operator.sub, _operator.mul, _operator.truediv)
_HOST_TYPES: Final[dict[Type, str]] = {I8: "B", I16: "H", I32: "I", I64: "Q", F32: "f", F64: "d"}


def evaluate(
    op: Operation, function: Callable[..., Any], as_unsigned: bool = False, result: int = 0
) -> Attribute | None:
    """Result number `result` of `op`, if its operands are constant: `function` of their elements.

    Integers arrive signed (so a true i1 is -1) unless `as_unsigned`, and results wrap to their
    width. If `function` returns None for any element, nothing is folded. Poison spreads.
    A plugin that gives it constants other than integers and floats is told so.
    """
    is_constant = True
    for use in op.uses:
        constant = use.value.constant
        if constant is None:
            is_constant = False
        elif constant.scalar is None and constant.is_poison():
            return constant
    return _evaluate_constants(op, function, as_unsigned, result) if is_constant else None


def _evaluate_constants(
    op: Operation, function: Callable[..., Any], as_unsigned: bool, result: int
) -> Attribute | None:
    constants = [use.value.constant for use in op.uses if use.value.constant is not None]
    type = op.results[result].type
    types = [use.value.type.element_type for use in op.uses]
    if any(_is_too_wide(element) for element in (type.element_type, *types)):
        return None
    if not is_built_in(op.dialect_name):
        _require_numbers([*types, type.element_type])
    if all(constant.scalar is not None for constant in constants):
        number = function(*[_seen(c.scalar, t, as_unsigned) for c, t in zip(constants, types)])
        return None if number is None else constant_attr(number, type)
    if not isinstance(type, ShapedType) or not type.has_static_shape:
        return None
    if function in _HOST_ARITHMETIC and (data := _on_host(function, constants, type)):
        return DenseElementsAttr(type, data)
    columns: list[list[object]] = []
    for constant, element in zip(constants, types):
        if constant.scalar is not None:
            columns.append([_seen(constant.scalar, element, as_unsigned)] * type.num_elements)
        elif isinstance(constant, DenseElementsAttr):
            columns.append([_seen(item, element, as_unsigned) for item in constant.values()])
        else:
            return None
    numbers = [function(*row) for row in zip(*columns)]
    if any(number is None for number in numbers):
        return None
    return DenseElementsAttr.from_values(type, numbers)


def _require_numbers(types: list[Type]) -> None:
    for type in types:
        if not isinstance(type, IntegerType | IndexType | FloatType):
            raise TypeError(
                f"evaluate folds integers and floats, not '{type}'; read each operand's `constant` "
                "and return an attribute"
            )


def _on_host(function: Callable[..., Any], constants: list[Attribute], type: Type) -> bytes | None:
    """The data of the result, if the host gives the same bits. Rounding f32 twice is harmless."""
    from array import array

    code = _HOST_TYPES.get(type.element_type)
    if code is None or sys.byteorder != "little":
        return None
    columns: list[Any] = []
    for constant in constants:
        if not isinstance(constant, DenseElementsAttr) or constant.type is not type:
            return None
        column = array(code, constant.data)
        columns.append(column * type.num_elements if constant.is_splat else column)
    if function is _operator.truediv and 0 in columns[1]:
        return None
    numbers = list(map(function, *columns))
    if code in "fd":
        total = sum(numbers)
        return array(code, numbers).tobytes() if total == total else None  # NaNs have payloads
    mask = (1 << type.element_type.width) - 1
    return array(code, [number & mask for number in numbers]).tobytes()


def _is_too_wide(type: Type) -> bool:
    return isinstance(type, IntegerType) and type.width > MAX_CONSTANT_BITS


def _seen(element: object, type: Type, as_unsigned: bool) -> object:
    if not isinstance(element, int):
        return element
    return unsigned(element, type.width) if as_unsigned else signed(element, type.width)
