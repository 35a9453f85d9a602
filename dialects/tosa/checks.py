"""What the verifiers and the shape rules of several ops share."""

from __future__ import annotations

from pyopt.dialects.tosa.types import stored_element
from pyopt.hints import Iterable, Sequence, TypeAlias
from pyopt.ir import DYNAMIC, I8, DenseElementsAttr, Operation, TensorType, Type, Value, signed

Shape: TypeAlias = "Sequence[int] | None"
"""None if even the rank is unknown."""


def shape_of(value: Value) -> Shape:
    return value.type.shape if isinstance(value.type, TensorType) else None


def sizes(value: Value, rank: int) -> Sequence[int]:
    """The shape of a tensor that has this rank, whether or not its type says so."""
    return value.type.shape or (DYNAMIC,) * rank


def known(*candidates: int) -> int:
    """The first size that is static, if any is."""
    return next((size for size in candidates if size != DYNAMIC), DYNAMIC)


def differ(a: int, b: int) -> bool:
    return a != b and DYNAMIC not in (a, b)


def compatible(a: Shape, b: Shape) -> bool:
    return a is None or b is None or (len(a) == len(b) and not any(map(differ, a, b)))


def broadcast(shapes: Sequence[Sequence[int]]) -> Shape:
    """The shape that all of `shapes` stretch to, if there is one."""
    result = [1] * max(map(len, shapes), default=0)
    for shape in shapes:
        for dim, size in enumerate(shape, len(result) - len(shape)):
            if size != 1 and result[dim] != 1 and differ(size, result[dim]):
                return None
            if size != 1:
                result[dim] = size if result[dim] == 1 else known(result[dim], size)
    return result


def integers(value: Value) -> list[int] | None:
    """The elements of a constant shape or tensor of integers."""
    return value.constant.integers() if isinstance(value.constant, DenseElementsAttr) else None


def zero_point(value: Value, is_unsigned: bool = False) -> int | None:
    """The number in a constant zero point. A float is 0, or else -1."""
    number, width = value.const, value.type.element_type.width
    if isinstance(number, int):
        return number % (1 << width) if is_unsigned else signed(number, width)
    return None if number is None else -(not number.is_zero)


def listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def shape_text(shape: Iterable[int]) -> str:
    return ", ".join(["?" if size == DYNAMIC else str(size) for size in shape])


def verify_same_elements(
    op: Operation, a: Type, b: Type, names: tuple[str, str] = ("input", "output")
) -> None:
    if stored_element(a) is not stored_element(b):
        raise op.error(
            f"expect {names[0]} and {names[1]} to have same element type, got "
            f"'{a.element_type}' and '{b.element_type}'"
        )


def verify_zero_point_type(op: Operation, name: str, data: Value, point: Value) -> None:
    element, other = stored_element(data.type), stored_element(point.type)
    if element is not other:
        raise op.error(
            f"expect both {name} and its zero point are the same element type, got "
            f"'{element}' and '{other}'"
        )


def verify_zero_points(op: Operation, **points: Value) -> None:
    for name, point in points.items():
        element = point.type.element_type
        if zero_point(point) and (element.width != I8.width or not isinstance(point.const, int)):
            raise op.error(f"{name} zero point must be zero for non-int8 integer types")


def verify_inferred(op: Operation, shape: Shape, element: Type, checks_shape: bool = True) -> None:
    """Compares the result type with the one that follows from the operands."""
    if op.type.element_type is element and (
        not checks_shape or compatible(shape, shape_of(op.result))
    ):
        return
    inferred = f"tensor<*x{element}>" if shape is None else TensorType(shape, element)
    raise op.error(
        f"inferred type(s) '{inferred}' are incompatible with return type(s) of operation "
        f"'{op.type}'"
    ).followed_by(op.error("failed to infer returned types"))
