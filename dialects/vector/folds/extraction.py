"""The fold of `vector.extract`, which looks through the op that made its source."""

from __future__ import annotations

from pyopt.dialects import ub
from pyopt.dialects.arith.numbers import is_poison
from pyopt.dialects.vector.constants import constant_box, dense_of
from pyopt.dialects.vector.folds.positions import (
    fold_constant_position,
    is_poison_position,
    set_position,
)
from pyopt.dialects.vector.matching import broadcast_source, is_exact
from pyopt.dialects.vector.ops import (
    POISON_INDEX,
    Extract,
    ExtractStridedSlice,
    FromElements,
    Insert,
    InsertStridedSlice,
    ShapeCast,
    Shuffle,
    Transpose,
)
from pyopt.dialects.vector.shapes import UNIT_DIM, Dim, delinearize, dims_of, linearize
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import DenseElementsAttr, Value, VectorType
from pyopt.rewrite import Folded, folds


@folds.on(Extract)
def fold_extract(op: Extract) -> Folded:
    source = op.source
    if source.type is op.type and not op.static_position:
        return source
    if is_poison(source):
        return source.constant
    if is_poison_position(op):
        return ub.POISON
    changed = fold_constant_position(op, source.type)
    folded = None
    if dense := dense_of(source):
        folded = _from_constant(op, dense)
    elif source.producer is not None and is_exact(op):
        folded = _through_broadcast(op)
        if folded is None and not op.dynamic_position:
            folded = _through_producer(op)
    return op if folded is None and changed else folded


def _redirect(op: Extract, source: Value, position: Sequence[Mixed]) -> Folded:
    if not position and source.type is op.type:
        return source
    op.source = source
    set_position(op, position)
    return op


def _from_constant(op: Extract, dense: DenseElementsAttr) -> Folded:
    if op.dynamic_position and not dense.is_splat:
        return None
    if isinstance(op.type, VectorType):
        return constant_box(op.source, op.static_position, op.type)
    number = 0 if dense.is_splat else linearize(op.static_position, dense.type.shape)
    return dense.element_attr(number)


def _through_broadcast(op: Extract) -> Folded:
    source = broadcast_source(op.source)
    if source is None or source.type is op.type:
        return source
    dims = dims_of(source.type)
    count = len(dims) - op.type.rank
    if count < 0 or dims[count:] != dims_of(op.type):
        return None
    indices = op.position[op.source.type.rank - len(dims) :]
    return _redirect(op, source, [0 if d == UNIT_DIM else i for d, i in zip(dims, indices)])


def _through_producer(op: Extract) -> Folded:
    """For a position that is all numbers."""
    position = op.static_position
    match op.source.producer:
        case Extract():
            return _through_extracts(op)
        case Insert() | Transpose():
            return _through_inserts_and_transposes(op)
        case Shuffle(first, second, mask) if len(position) == op.source.type.rank == 1:
            row, count = mask[position[0]], first.type.num_elements
            if row == POISON_INDEX:
                return ub.POISON
            source, row = (first, row) if row < count else (second, row - count)
            return _redirect(op, source, [row] * source.type.rank)
        case ShapeCast(source):
            return _through_shape_cast(op, source)
        case ExtractStridedSlice(source) as box if (
            source.type.shape[len(position) :] == op.type.shape
        ):
            return _redirect(
                op, source, [i + start for i, start in zip(position, box.full_offsets)]
            )
        case InsertStridedSlice():
            return _through_inserted_slices(op)
        case FromElements(elements) if not isinstance(op.type, VectorType):
            return elements[linearize(position, op.source.type.shape)]
    return None


def _through_extracts(op: Extract) -> Folded:
    source, position = op.source, list(op.static_position)
    while isinstance(outer := source.producer, Extract):
        if outer.dynamic_position or not is_exact(outer):
            return None
        source, position = outer.source, [*outer.static_position, *position]
    return _redirect(op, source, position)


def _through_inserts_and_transposes(op: Extract) -> Folded:
    # The position has an entry for every dimension. Those that the result keeps hold distinct
    # negative markers, which must be back in their places at the end.
    markers = [POISON_INDEX - 1 - axis for axis in range(op.type.rank)]
    source, position = op.source, [*op.static_position, *markers]
    while isinstance(producer := source.producer, Insert | Transpose):
        if isinstance(producer, Transpose):
            source = producer.vector
            position = [index for _, index in sorted(zip(producer.permutation, position))]
            continue
        written = list(producer.static_position)
        if written == position[: len(written)] and is_exact(producer):
            source, position = producer.value_to_store, position[len(written) :]
            break
        if all(a == b or a < 0 or b < 0 for a, b in zip(written, position)):
            return None
        source = producer.dest
    count = len(position) - len(markers)
    return _redirect(op, source, position[:count]) if position[count:] == markers else None


def _through_shape_cast(op: Extract, source: Value) -> Folded:
    dims, position = dims_of(source.type), op.static_position
    count = len(dims) - op.type.rank
    if count < 0 or dims[count:] != dims_of(op.type):
        return None
    before, after = dims[:count], dims_of(op.source.type)[: len(position)]
    if any(scalable for _, scalable in after) and _without_units(before) != _without_units(after):
        return None
    number = linearize(position, op.source.type.shape[: len(position)])
    return _redirect(op, source, delinearize(number, source.type.shape[:count]))


def _without_units(dims: list[Dim]) -> list[Dim]:
    return [dim for dim in dims if dim != UNIT_DIM]


def _through_inserted_slices(op: Extract) -> Folded:
    source, position = op.source, op.static_position
    while isinstance(insert := source.producer, InsertStridedSlice):
        part = insert.value_to_store
        if op.type.rank > part.type.rank:
            return None
        added = source.type.rank - part.type.rank
        sizes = (1,) * added + part.type.shape
        inner = [index - start for index, start in zip(position, insert.offsets)]
        if all(0 <= index < size for index, size in zip(inner, sizes)):
            is_whole = sizes[len(position) :] == op.type.shape
            return _redirect(op, part, inner[added:]) if is_whole else None
        source = insert.dest
    return None
