"""Does elementwise ops, loads and stores on the smallest vectors that they can have."""

from __future__ import annotations

from pyopt.dialects import arith, memref, vector
from pyopt.ir import ELEMENTWISE, INDEX, DenseElementsAttr, Operation, Type, Value, VectorType
from pyopt.rewrite import PatternSet, Replacement, Rewriter
from pyopt.transforms.building.vectors import extract, is_lanewise, transpose

sinkings = PatternSet()
memory_sinkings = PatternSet()


def _shaped_as(model: Value, type: Type) -> Type:
    """The elements of `type`, as a scalar or vector like `model`."""
    is_vector = isinstance(model.type, VectorType)
    return model.type.with_element_type(type.element_type) if is_vector else type.element_type


@sinkings.on(Operation)
def compute_before_transpose(op: Operation, rw: Rewriter) -> Replacement:
    """f(transpose(x), constant)  ->  transpose(f(x, constant'))"""
    if not is_lanewise(op):
        return None
    sources = [value.producer for value in op.operands if value.constant is None]
    orders = {tuple(s.permutation) if isinstance(s, vector.Transpose) else None for s in sources}
    order = orders.pop() if len(orders) == 1 else None
    if order is None:
        return None
    inverse = [order.index(axis) for axis in sorted(order)]

    def untransposed(value: Value) -> Value:
        if isinstance(value.producer, vector.Transpose):
            return value.producer.vector
        return transpose(rw, value, inverse) if isinstance(value.type, VectorType) else value

    operands = [untransposed(value) for value in op.operands]
    inner = rw.insert_like(op, operands, [_shaped_as(operands[-1], op.type)])
    return vector.Transpose(inner.result, order)


@sinkings.on(Operation)
def compute_before_broadcast(op: Operation, rw: Rewriter) -> Replacement:
    """f(broadcast(x), splat)  ->  broadcast(f(x, splat'))"""
    if not is_lanewise(op) or isinstance(op, vector.FMA):
        return None
    sources, splats = {}, {}
    for value in op.operands:
        if isinstance(value.producer, vector.Broadcast):
            sources[value] = value.producer.source
        elif isinstance(value.constant, DenseElementsAttr) and value.const is not None:
            splats[value] = value.const
        else:
            return None
    if len({_shaped_as(source, INDEX) for source in sources.values()}) != 1:
        return None
    model = next(iter(sources.values()))
    operands = [
        sources.get(value) or arith.constant(rw, splats[value], _shaped_as(model, value.type))
        for value in op.operands
    ]
    inner = rw.insert_like(op, operands, [_shaped_as(model, op.type)])
    return vector.Broadcast(inner.result, type=op.type)


@sinkings.on(vector.Extract)
def extract_before_computing(op: vector.Extract, rw: Rewriter) -> Replacement:
    """f(x, y)[i]  ->  f(x[i], y[i])"""
    source = op.source.producer
    if source is None or not source.has_trait(ELEMENTWISE) or isinstance(source, vector.FMA):
        return None
    if op.dynamic_position or len(source.results) != 1 or not op.source.has_one_use:
        return None
    if len(set(source.operand_types)) != 1:
        return None
    with rw.before(source), rw.located(source.location):
        parts = [extract(rw, value, *op.position) for value in source.operands]
        last = dict(zip(source.operands, parts))
        rw.replace(op, rw.insert_like(source, [last[x] for x in source.operands], [op.type]))
    rw.erase(source)
    return op


@memory_sinkings.on(vector.Extract)
def load_extracted_part(op: vector.Extract, rw: Rewriter) -> Replacement:
    """load(m, i)[j]  ->  load(m, i + j)"""
    load = op.source.producer
    if not isinstance(load, vector.Load) or not op.source.has_one_use:
        return None
    element, first = load.base.type.element_type, load.base.type.rank - load.type.rank
    if op.source.vector_type.is_scalable or isinstance(element, VectorType) or element.width % 8:
        return None
    if first < 0 or not all(_is_known_at(index, load) for index in op.dynamic_position):
        return None
    rw.before(load)
    indices = list(load.indices)
    for axis, offset in enumerate(op.position, first):
        if offset != 0:
            total = arith.AddI(indices[axis], arith.value_of(rw, offset), frozenset(["nsw"]))
            indices[axis] = rw.emit(total)
    is_vector = isinstance(op.type, VectorType)
    part = (
        vector.Load(load.base, indices, type=op.type)
        if is_vector
        else memref.Load(load.base, indices)
    )
    rw.replace(op, part)
    rw.erase(load)
    return op


def _is_known_at(value: Value, op: Operation) -> bool:
    user = value.block.ancestor_of(op)
    return user is not None and (value.producer is None or value.producer.is_before(user))


@memory_sinkings.on(vector.Store)
def store_broadcast_source(op: vector.Store, rw: Rewriter) -> Replacement:
    """store(broadcast(x))  ->  store(x), for a vector of one element."""
    value, broadcast = op.value_to_store, op.value_to_store.producer
    if not isinstance(broadcast, vector.Broadcast) or not value.has_one_use:
        return None
    if set(vector.dims_of(value.type)) - {vector.UNIT_DIM}:
        return None
    if isinstance(op.base.type.element_type, VectorType):
        return None
    store = vector.Store if isinstance(broadcast.source.type, VectorType) else memref.Store
    return store(broadcast.source, op.base, op.indices)
