"""The canonicalizations of the shape dialect."""

from __future__ import annotations

from pyopt.define.types import any_tensor
from pyopt.dialects import arith, shape, tensor
from pyopt.dialects.shape.folds import broadcast, extents, number
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, INDEX, Operation, ShapedType, TensorType, Type, Value
from pyopt.ir.operation import create_operation
from pyopt.rewrite import Replacement, Rewriter, patterns


def _with_operands(op: Operation, operands: Sequence[Value]) -> Replacement:
    return (
        None
        if list(operands) == op.operands
        else create_operation(op.definition, operands, op.types, op.attrs)
    )


def _as_type(rw: Rewriter, value: Value, type: Type) -> Value:
    if isinstance(type, shape.ShapeType) and value.type is not type:
        return rw.emit(shape.FromExtentTensor(value))
    return tensor.cast_to(rw, value, type)


@patterns.on(shape.AssumingAll)
def flatten_assuming_all(op: shape.AssumingAll, rw: Rewriter) -> Replacement:
    """assuming_all(a)  ->  a;  assuming_all(assuming_all(a, b), c)  ->  assuming_all(a, b, c)"""
    if len(op.inputs) == 1:
        return op.inputs[0]
    groups = [v.producer.inputs if isinstance(v.producer, type(op)) else [v] for v in op.inputs]
    return _with_operands(op, [value for group in groups for value in group])


@patterns.on(shape.AssumingAll)
def drop_implied_broadcastable(op: shape.AssumingAll, rw: Rewriter) -> Replacement:
    """A demand on some shapes follows from the same demand on more of them."""
    demands = [v.producer for v in op.inputs if isinstance(v.producer, shape.CstrBroadcastable)]
    kept: list[shape.CstrBroadcastable] = []
    for demand in sorted(demands, key=lambda demand: -len(demand.shapes)):
        if not any({*demand.shapes} <= {*other.shapes} for other in kept):
            kept.append(demand)
    if len(demands) < len(op.inputs) or len(kept) == len(demands):
        return None
    rw.replace(op, shape.AssumingAll([demand.result for demand in kept]))
    for demand in dict.fromkeys(demands):
        if not demand.is_used:
            rw.erase(demand)
    return op


@patterns.on(shape.AssumingAll)
def join_equalities(op: shape.AssumingAll, rw: Rewriter) -> Replacement:
    """assuming_all(cstr_eq(a, b), cstr_eq(b, c))  ->  cstr_eq(a, b, b, c)"""
    shapes: list[Value] = []
    for demand in [value.producer for value in op.inputs]:
        if not isinstance(demand, shape.CstrEq) or (shapes and {*shapes}.isdisjoint(demand.shapes)):
            return None
        shapes += demand.shapes
    return shape.CstrEq(shapes)


@patterns.on(shape.CstrBroadcastable, shape.CstrEq)
def demand_on_one_shape(op: shape.ShapeTest, rw: Rewriter) -> Replacement:
    return shape.ConstWitness(True) if len(set(op.shapes)) == 1 else None


@patterns.on(shape.AssumingAll, shape.Broadcast, shape.CstrBroadcastable, shape.IsBroadcastable)
def drop_repeated_operands(op: Operation, rw: Rewriter) -> Replacement:
    return _with_operands(op, list(dict.fromkeys(op.operands)))


@patterns.on(shape.Broadcast, shape.CstrBroadcastable)
def drop_scalar_shapes(op: Operation, rw: Rewriter) -> Replacement:
    kept = [v for v in op.operands if v.type is not shape.extents_type(0) and extents(v) != []]
    return _with_operands(op, kept or op.operands[:1])


@patterns.on(shape.Broadcast, shape.CstrBroadcastable)
def look_through_casts(op: Operation, rw: Rewriter) -> Replacement:
    is_vague = [v.type is shape.extents_type() for v in op.operands]
    return _with_operands(op, [tensor.uncast(v) if c else v for v, c in zip(op.operands, is_vague)])


@patterns.on(shape.Broadcast)
def simplify_broadcast(op: shape.Broadcast, rw: Rewriter) -> Replacement:
    """Gives the result its rank, joins the constant operands, and forwards a single one."""
    ranks = [type.shape[0] for type in op.operand_types if isinstance(type, TensorType)]
    if op.type is shape.extents_type() and DYNAMIC not in ranks:
        type = shape.extents_type(max(ranks, default=0))
        return tensor.Cast(rw.emit(shape.Broadcast(op.shapes, type=type)), type=op.type)
    joined: list[int] = []
    others = []
    for value in op.shapes:
        sizes = extents(value)
        wider = None if sizes is None else broadcast([joined, sizes])
        others += [value] if wider is None else []
        joined = joined if wider is None else wider
    if len(op.shapes) - len(others) >= 2:
        constant = rw.emit(shape.ConstShape(shape.extents_attribute(joined)))
        return shape.Broadcast([*others, constant], type=op.type)
    return _as_type(rw, op.shapes[0], op.type) if len(op.shapes) == 1 else None


@patterns.on(shape.Assuming)
def simplify_assuming(op: shape.Assuming, rw: Rewriter) -> Replacement:
    """Drops unused results, and then the op itself if its witness is known to pass."""
    used = [result for result in op.results if result.is_used]
    if len(used) == len(op.results):
        return rw.inline_body(op.body.entry, op) if number(op.proof) else None
    last = op.body.entry.terminator
    last.set_operands([last.operands[result.index] for result in used])
    rw.modified(last)
    new = rw.insert_like(op, op.operands, [result.type for result in used])
    for old, result in zip(used, new.results):
        rw.replace_uses(old, result)
    rw.erase(op)
    return op


@patterns.on(shape.IndexToSize, shape.SizeToIndex)
def cancel_size_casts(op: shape.IndexToSize | shape.SizeToIndex, rw: Rewriter) -> Replacement:
    inner = op.input.producer
    is_cast = isinstance(inner, shape.IndexToSize | shape.SizeToIndex)
    return inner.operands[0] if inner and is_cast and inner.operand_types == op.types else None


@patterns.on(shape.Rank)
def rank_of_ranked(op: shape.Rank, rw: Rewriter) -> Replacement:
    source = op.shape.producer
    if not isinstance(source, shape.ShapeOf) or not isinstance(source.input.type, TensorType):
        return None
    rank = source.input.type.rank
    return arith.index(rw, rank) if op.type is INDEX else shape.ConstSize(rank)


@patterns.on(shape.ShapeOf)
def known_shape(op: shape.ShapeOf, rw: Rewriter) -> Replacement:
    """The shape of a reshape is its operand, and a static one is a constant."""
    source, type = op.input.producer, op.input.type
    if isinstance(source, tensor.Reshape) and isinstance(op.type, TensorType):
        sizes = source.operands[1]
        if sizes.type.element_type is not INDEX:
            sizes = rw.emit(arith.IndexCast(sizes, type=sizes.type.with_element_type(INDEX)))
        return tensor.cast_to(rw, sizes, op.type)
    if isinstance(type, ShapedType) and type.has_static_shape:
        constant = shape.ConstShape(shape.extents_attribute(type.shape))
        return _as_type(rw, rw.emit(constant), op.type)
    return None


@patterns.on(tensor.Cast, group="shape")
def cast_of_shape(op: tensor.Cast, rw: Rewriter) -> Replacement:
    """cast(shape_of(t))  ->  shape_of(t)"""
    source = op.operands[0].producer
    if not shape.extent_tensor.accepts(op.type):
        return None
    if isinstance(source, shape.ShapeOf) and isinstance(source.input.type, TensorType):
        fits = op.type.shape[0] in (DYNAMIC, source.input.type.rank)
        return shape.ShapeOf(source.input, type=op.type) if fits else None
    return None


@patterns.on(tensor.Extract, group="shape")
def extract_from_shape(op: tensor.Extract, rw: Rewriter) -> Replacement:
    """extract(shape_of(t), i)  ->  dim(t, i)"""
    source = op.operands[0].producer
    if isinstance(source, shape.ShapeOf) and any_tensor.accepts(source.input.type):
        return tensor.Dim(source.input, op.operands[1])
    return None
