"""Patterns for the ops that put vectors together and take them apart."""

from __future__ import annotations

from pyopt.dialects.vector.constants import EXPANSION_LIMIT
from pyopt.dialects.vector.matching import broadcast_source, is_exact, splat_scalar
from pyopt.dialects.vector.ops import (
    Broadcast,
    Extract,
    FromElements,
    Insert,
    ShapeCast,
    ToElements,
)
from pyopt.dialects.vector.shapes import can_shape_cast, delinearize, is_broadcastable, linearize
from pyopt.ir import Value, VectorType
from pyopt.rewrite import Replacement, Rewriter, patterns


@patterns.on(Broadcast)
def merge_broadcasts(op: Broadcast, rw: Rewriter) -> Replacement:
    """broadcast(broadcast(x))  ->  broadcast(x)"""
    inner = op.source.producer
    return Broadcast(inner.source, type=op.type) if isinstance(inner, Broadcast) else None


# Extracting


@patterns.on(Extract)
def extract_of_broadcast(op: Extract, rw: Rewriter) -> Replacement:
    """extract(broadcast(x))  ->  broadcast(x)"""
    source = broadcast_source(op.source)
    if source is None or not is_broadcastable(source.type, op.type):
        return None
    return Broadcast(source, type=op.type)


@patterns.on(Extract)
def extract_all_of_shape_cast(op: Extract, rw: Rewriter) -> Replacement:
    """extract(shape_cast(x))  ->  shape_cast(x), if no element is left out."""
    cast = op.source.producer
    if not isinstance(cast, ShapeCast) or not can_shape_cast(cast.source.type, op.type):
        return None
    return ShapeCast(cast.source, type=op.type)


@patterns.on(Extract)
def extract_of_elements(op: Extract, rw: Rewriter) -> Replacement:
    """extract(from_elements(a, b, c, d))  ->  from_elements(c, d)"""
    maker = op.source.producer
    if not isinstance(maker, FromElements) or not isinstance(op.type, VectorType):
        return None
    if op.dynamic_position:
        return None
    first = linearize(op.static_position, maker.type.shape)
    return FromElements(maker.elements[first : first + op.type.num_elements], type=op.type)


@patterns.on(ToElements)
def elements_of_broadcast(op: ToElements, rw: Rewriter) -> Replacement:
    """to_elements(broadcast(x))  ->  to_elements(x), repeated"""
    broadcast = op.source.producer
    if not isinstance(broadcast, Broadcast) or not isinstance(broadcast.source.type, VectorType):
        return None
    elements = rw.insert(ToElements(broadcast.source)).results
    narrow, wide = broadcast.source.type.shape, broadcast.type.shape

    def element(number: int) -> Value:
        position = delinearize(number, wide)[len(wide) - len(narrow) :]
        return elements[linearize([i % size for i, size in zip(position, narrow)], narrow)]

    return [element(number) for number in range(len(op.results))]


# Inserting


@patterns.on(Insert)
def insert_everything(op: Insert, rw: Rewriter) -> Replacement:
    """insert(x, y)  ->  broadcast(x), if nothing of y is left."""
    part = op.value_to_store
    if can_shape_cast(part.type, op.type) and is_broadcastable(part.type, op.type):
        return Broadcast(part, type=op.type)
    return None


@patterns.on(Insert)
def insert_into_same_splat(op: Insert, rw: Rewriter) -> Replacement:
    """insert(broadcast(x), broadcast(x))  ->  broadcast(x)"""
    scalar = splat_scalar(op.value_to_store)
    if scalar is None or scalar is not splat_scalar(op.dest):
        return None
    return Broadcast(scalar, type=op.type)


@patterns.on(Insert)
def inserts_to_elements(op: Insert, rw: Rewriter) -> Replacement:
    """A chain of inserts that replaces every element  ->  from_elements"""
    if op.result.vector_type.is_scalable:
        return None
    if any(isinstance(user, Insert) and user.dest is op.result for user in op.users):
        return None
    chain = _covering_chain(op)
    if chain is None:
        return None
    elements: dict[int, Value] = {}
    for insert in reversed(chain):
        part = insert.value_to_store
        values = rw.insert(ToElements(part)).results if part.type.rank else [part]
        elements.update(enumerate(values, linearize(insert.static_position, op.type.shape)))
    return FromElements([elements[number] for number in sorted(elements)], type=op.type)


def _covering_chain(last: Insert) -> list[Insert] | None:
    """The latest inserts, last first, that between them write all of the vector."""
    chain = [last]
    while isinstance(earlier := chain[-1].dest.producer, Insert):
        if not earlier.result.has_one_use:
            return None
        chain.append(earlier)
    if any(min(op.static_position, default=0) < 0 or not is_exact(op) for op in chain):
        return None
    total = last.type.num_elements
    if total > EXPANSION_LIMIT or total > sum(op.value_to_store.type.num_elements for op in chain):
        return None
    written: set[int] = set()
    for count, op in enumerate(chain, 1):
        first = linearize(op.static_position, last.type.shape)
        written.update(range(first, first + op.value_to_store.type.num_elements))
        if len(written) == total:
            return chain[:count]
    return None


@patterns.on(FromElements)
def equal_elements_to_broadcast(op: FromElements, rw: Rewriter) -> Replacement:
    """from_elements(x, x, x)  ->  broadcast(x)"""
    return Broadcast(op.elements[0], type=op.type) if len(set(op.elements)) == 1 else None


@patterns.on(FromElements)
def consecutive_elements_to_shape_cast(op: FromElements, rw: Rewriter) -> Replacement:
    """from_elements(x[i, 0], x[i, 1], ...)  ->  shape_cast(x[i])"""
    first = op.elements[0].producer
    if not isinstance(first, Extract) or not is_exact(first) or first.dynamic_position:
        return None
    source, prefix = first.source, list(first.static_position)
    shape, count = source.type.shape, 1
    while prefix and prefix[-1] == 0 and count < len(op.uses):
        prefix.pop()
        count *= shape[len(prefix)]
    if count != len(op.uses) or any(source.vector_type.scalable[len(prefix) :]):
        return None
    for number, element in enumerate(op.elements, linearize(prefix, shape)):
        extract = element.producer
        if not isinstance(extract, Extract) or extract.source is not source:
            return None
        if list(extract.static_position) != delinearize(number, shape):
            return None
    return ShapeCast(rw.fold(Extract.at(source, prefix)), type=op.type)
