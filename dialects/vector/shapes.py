"""Vector types seen as lists of dimensions, each a size and whether it is scalable."""

from __future__ import annotations

from pyopt.hints import Iterable, Sequence, TypeAlias
from pyopt.ir import I1, Type, VectorType

Dim: TypeAlias = "tuple[int, bool]"

UNIT_DIM: Dim = (1, False)


def dims_of(type: Type) -> list[Dim]:
    """The dimensions of a vector; a scalar has none."""
    return list(zip(type.shape, type.scalable)) if isinstance(type, VectorType) else []


def vector_of(dims: Iterable[Dim], element: Type) -> VectorType:
    dims = list(dims)
    return VectorType([size for size, _ in dims], element, [scalable for _, scalable in dims])


def vector_or_scalar_of(dims: Sequence[Dim], element: Type) -> Type:
    """As `vector_of`, but without dimensions it is the element type and not a 0-D vector."""
    return vector_of(dims, element) if dims else element


def mask_type_of(type: Type) -> VectorType:
    """The type with one bit for each element of `type`."""
    return vector_of(dims_of(type), I1)


def has_padding(element: Type) -> bool:
    """Whether a memref spaces such elements further apart than a vector does, as for `i1`."""
    return element.width > 0 and (element.width < 8 or element.width.bit_count() > 1)


def dim_text(dim: Dim) -> str:
    size, scalable = dim
    return f"[{size}]" if scalable else str(size)


def broadcast_conflict(source: Type, target: Type) -> tuple[Dim, Dim] | None:
    """The first pair of trailing dimensions where `source` cannot be stretched to `target`."""
    for have, want in zip(dims_of(source), dims_of(target)[target.rank - source.rank :]):
        if have not in (want, UNIT_DIM):
            return have, want
    return None


def is_broadcastable(source: Type, target: Type) -> bool:
    return (
        isinstance(target, VectorType)
        and (isinstance(source, VectorType) or source is target.element_type)
        and source.rank <= target.rank
        and broadcast_conflict(source, target) is None
    )


def can_shape_cast(source: Type, target: Type) -> bool:
    """Whether both are vectors with the same number of elements, whatever vscale is."""
    return (
        isinstance(source, VectorType)
        and isinstance(target, VectorType)
        and source.num_elements == target.num_elements
        and sum(source.scalable) == sum(target.scalable)
    )


def linearize(position: Sequence[int], shape: Sequence[int]) -> int:
    """The row-major number of the first element at `position`, which may be partial."""
    number = 0
    for axis, size in enumerate(shape):
        number = number * size + (position[axis] if axis < len(position) else 0)
    return number


def delinearize(number: int, shape: Sequence[int]) -> list[int]:
    """The position of the element with this row-major number."""
    position = []
    for size in reversed(shape):
        number, index = divmod(number, size)
        position.append(index)
    return position[::-1]
