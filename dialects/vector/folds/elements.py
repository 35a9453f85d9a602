"""Folds of the ops that put vectors together and take them apart."""

from __future__ import annotations

from pyopt.dialects import ub
from pyopt.dialects.arith.numbers import is_poison
from pyopt.dialects.vector.constants import COPY_LIMIT, splat_as, with_constant_box
from pyopt.dialects.vector.folds.positions import fold_constant_position, is_poison_position
from pyopt.dialects.vector.matching import is_exact, splat_scalar
from pyopt.dialects.vector.ops import (
    Broadcast,
    FromElements,
    Insert,
    ShapeCast,
    ToElements,
)
from pyopt.dialects.vector.shapes import dims_of, is_broadcastable
from pyopt.ir import DenseElementsAttr
from pyopt.rewrite import Folded, folds


@folds.on(Broadcast)
def fold_broadcast(op: Broadcast) -> Folded:
    source = op.source
    if source.type is op.type:
        return source
    cast = source.producer
    if isinstance(cast, ShapeCast) and is_broadcastable(cast.source.type, op.type):
        # A cast that only adds or drops leading unit dimensions does nothing for a broadcast.
        trailing = zip(reversed(dims_of(cast.source.type)), reversed(dims_of(cast.type)))
        if all(before == after for before, after in trailing):
            op.source = cast.source
            return op
    return source.constant if is_poison(source) else splat_as(source, op.type)


@folds.on(Insert)
def fold_insert(op: Insert) -> Folded:
    if op.value_to_store.type is op.type:
        return op.value_to_store
    if is_poison_position(op):
        return ub.POISON
    changed = fold_constant_position(op, op.type)
    earlier = op.dest.producer
    if isinstance(earlier, Insert) and earlier.position == op.position:
        op.dest = earlier.dest
        return op
    is_cheap = op.type.num_elements <= COPY_LIMIT or op.result.has_one_use
    if op.dest.constant is not None and is_cheap and not op.dynamic_position and is_exact(op):
        constant = with_constant_box(op.dest, op.static_position, op.value_to_store)
        if constant is not None:
            return constant
    return op if changed else None


@folds.on(FromElements)
def fold_from_elements(op: FromElements) -> Folded:
    elements = op.operands
    split = elements[0].producer
    if isinstance(split, ToElements) and split.source.type is op.type:
        return split.source if elements == list(split.results) else None
    numbers = [number for element in elements if (number := element.const) is not None]
    return (
        DenseElementsAttr.from_values(op.type, numbers) if len(numbers) == len(elements) else None
    )


@folds.on(ToElements)
def fold_to_elements(op: ToElements) -> Folded:
    if isinstance(op.source.producer, FromElements):
        return op.source.producer.operands
    scalar = splat_scalar(op.source)
    return None if scalar is None else [scalar] * len(op.results)
