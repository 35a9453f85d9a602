"""How indexing maps relate the shapes of operands to the ranges of loops."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir import (
    DYNAMIC,
    AffineMap,
    BaseMemRefType,
    BaseTensorType,
    MemRefType,
    TensorType,
    Type,
)
from pyopt.ir.affine import AffineDim


def is_array(type: Type) -> bool:
    """Whether the loops index an operand of this type. Any other, a vector too, is a scalar."""
    return isinstance(type, (TensorType, MemRefType))


def has_one_kind_of_array(types: Sequence[Type]) -> bool:
    """Whether there are tensors or memrefs, but not both."""
    has_tensor = any(isinstance(type, BaseTensorType) for type in types)
    return has_tensor != any(isinstance(type, BaseMemRefType) for type in types)


def scalar_type(type: Type) -> Type:
    """What the body sees of an operand of this type."""
    return type.element_type if is_array(type) else type


def array_shape(type: Type) -> Sequence[int]:
    return type.shape if is_array(type) else ()


def covers(map: AffineMap, type: Type) -> bool:
    """Whether the loops visit every element of an operand, as they do not along a diagonal."""
    units = [dim for dim, size in enumerate(type.shape) if size == 1]
    return map.drop_results(units).is_projected_permutation()


def loop_sources(maps: Sequence[AffineMap]) -> list[tuple[int, int]]:
    """For each loop that some map has as a plain result: the first such map, and that result."""
    found: dict[int, tuple[int, int]] = {}
    for index, map in enumerate(maps):
        for dim, expr in enumerate(map.results):
            if isinstance(expr, AffineDim):
                found.setdefault(expr.position, (index, dim))
    return [found[loop] for loop in sorted(found)]


def bounds_all_loops(maps: Sequence[AffineMap]) -> bool:
    """Whether operands with these maps would give every loop its range."""
    return bool(maps) and len(loop_sources(maps)) == max([map.num_dims for map in maps])


def indexing_problem(maps: Sequence[AffineMap], types: Sequence[Type], loops: int) -> str | None:
    """What is wrong with indexing operands of `types` through `maps`, if anything."""
    shapes = [array_shape(type) for type in types]
    problem = _map_problem(maps, shapes) or _range_problem(maps, shapes)
    if problem:
        return problem
    for index, map in enumerate(maps):
        if map.num_dims != loops:
            return (
                f"expected indexing_map #{index} to have {loops} dim(s) to match the number of "
                "loops"
            )
    return None


def _map_problem(maps: Sequence[AffineMap], shapes: list[Sequence[int]]) -> str | None:
    if len(maps) != len(shapes):
        return (
            f"expected the number of indexing_map ({len(maps)}) to be equal to the number of "
            f"input/output operands ({len(shapes)})"
        )
    for index, (map, shape) in enumerate(zip(maps, shapes)):
        if map.num_symbols:
            return f"unexpected symbols in indexing_map #{index}"
        if map.num_results != len(shape):
            return (
                f"expected operand #{index} rank ({len(shape)}) to match the result rank of "
                f"indexing_map ({map.num_results})"
            )
    return None


def _range_problem(maps: Sequence[AffineMap], shapes: list[Sequence[int]]) -> str | None:
    """Checks that each loop has a range and, if all are static, the first and last iteration."""
    ranges = [shapes[index][dim] for index, dim in loop_sources(maps)]
    if maps and len(ranges) != max([map.num_dims for map in maps]):
        return f"invalid indexing maps are non-invertible: ({AffineMap.concat(maps)})"
    if DYNAMIC in ranges:
        return None
    first, last = [0] * len(ranges), [size - 1 for size in ranges]
    for index, (map, shape) in enumerate(zip(maps, shapes)):
        for dim, (expr, size) in enumerate(zip(map.results, shape)):
            start, end = expr.evaluate(first, ()), expr.evaluate(last, ())
            if size in (DYNAMIC, 0) or start is None or end is None:
                continue
            if min(start, end) < 0:
                return f"unexpected result less than 0 at expression #{dim} in {map}"
            needed, is_exact = max(start, end) + 1, isinstance(expr, AffineDim)
            if needed > size or (is_exact and needed != size):
                return (
                    f"inferred input/output operand #{index} has shape's dimension #{dim} to be "
                    f"{'' if is_exact else 'greater than or equal to '}{needed}, but found {size}"
                )
    return None
