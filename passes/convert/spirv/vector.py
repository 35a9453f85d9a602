"""--convert-vector-to-spirv. A vector of one element becomes a scalar."""

from __future__ import annotations

from pyopt.dialects import arith, spirv, vector
from pyopt.dialects.arith.reductions import vector_kind
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, FloatType, Operation, Type, Value, VectorType
from pyopt.passes.convert.spirv.arith import combine, poison
from pyopt.passes.convert.spirv.base import (
    LowerToSpirv,
    constant,
    emit,
    extract,
    fold,
    insert,
    types_of,
)
from pyopt.passes.convert.spirv.memref import access_of, address
from pyopt.passes.convert.spirv.types import byte_size
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertVectorToSPIRVPass(LowerToSpirv, name="convert-vector-to-spirv"):
    """Turn ops on short vectors of one dimension into SPIR-V."""

    lowerings = lowerings | poison


def _elements(new: Converter, value: Value) -> list[Value]:
    if not isinstance(value.type, VectorType):
        return [value]
    return [extract(new, value, index) for index in range(value.type.num_elements)]


def _assemble(new: Converter, elements: Sequence[Value], type: Type) -> Value:
    if not isinstance(type, VectorType):
        return elements[0]
    return emit(new, spirv.CompositeConstruct, elements, type=type)


def _choose(new: Converter, first: Value, second: Value, mask: Sequence[int], type: Type) -> Value:
    """Elements of two vectors, any of which may have become a scalar."""
    if all(map(spirv.is_vector, (first.type, second.type, type))):
        return emit(new, spirv.VectorShuffle, first, second, mask, type=type)
    count, chosen = spirv.member_count(first.type) or 1, []
    for index in mask:
        source, at = (first, max(index, 0)) if index < count else (second, index - count)
        chosen.append(extract(new, source, at) if spirv.is_vector(source.type) else source)
    return _assemble(new, chosen, type)


@lowerings.on(vector.ShapeCast, vector.BitCast)
def lower_cast(op: vector.ShapeCast | vector.BitCast, new: Converter) -> Replacement:
    value, type = new[op.source], new.type(op.type)
    if value.type is type:
        return value
    sizes = [(spirv.member_count(t) or 1) * t.element_type.width for t in (value.type, type)]
    new.require(isinstance(op, vector.BitCast) and sizes[0] == sizes[1])
    return emit(new, spirv.Bitcast, value, type=type)


@lowerings.on(vector.Broadcast)
def lower_broadcast(op: vector.Broadcast, new: Converter) -> Replacement:
    value, type = new[op.source], new.type(op.type)
    return value if value.type is type else _assemble(new, [value] * op.type.num_elements, type)


@lowerings.on(vector.FromElements)
def lower_from_elements(op: vector.FromElements, new: Converter) -> Replacement:
    return _assemble(new, new.all(op.operands), new.type(op.type))


@lowerings.on(vector.ToElements)
def lower_to_elements(op: vector.ToElements, new: Converter) -> Replacement:
    source = new[op.source]
    if not spirv.is_vector(source.type):
        return source
    return [extract(new, source, r.index) if r.is_used else source for r in op.results]


@lowerings.on(vector.Step)
def lower_step(op: vector.Step, new: Converter) -> Replacement:
    type = new.type(op.type)
    numbers = [constant(new, n, type.element_type) for n in range(op.type.num_elements)]
    return _assemble(new, numbers, type)


def _in_range(new: Converter, position: Value, count: int) -> Value:
    """The position -1 gives poison, which must not become undefined behaviour."""
    if count & (count - 1) == 0:
        return fold(new, spirv.BitwiseAnd, position, constant(new, count - 1, position.type))
    is_poison = fold(new, spirv.IEqual, position, constant(new, -1, position.type))
    return fold(new, spirv.Select, is_poison, constant(new, 0, position.type), position)


@lowerings.on(vector.Extract, vector.Insert)
def lower_element(op: vector.Extract | vector.Insert, new: Converter) -> Replacement:
    type, values = new.type(op.type), new.all(op.operands)
    whole = values[isinstance(op, vector.Insert)]
    if not op.static_position or not spirv.is_vector(whole.type):
        return values[0]
    (at,) = op.static_position
    if at == -1:
        return emit(new, spirv.Undef, type=type)
    if at != DYNAMIC:
        if isinstance(op, vector.Extract):
            return extract(new, whole, at)
        return emit(new, spirv.CompositeInsert, values[0], whole, [at])
    position = _in_range(new, values[-1], whole.type.num_elements)
    if isinstance(op, vector.Extract):
        return emit(new, spirv.VectorExtractDynamic, whole, position)
    return emit(new, spirv.VectorInsertDynamic, whole, values[0], position)


@lowerings.on(vector.ExtractStridedSlice)
def lower_extract_slice(op: vector.ExtractStridedSlice, new: Converter) -> Replacement:
    source, start = new[op.source], op.offsets[0]
    return _choose(new, source, source, range(start, start + op.sizes[0]), new.type(op.type))


@lowerings.on(vector.InsertStridedSlice)
def lower_insert_slice(op: vector.InsertStridedSlice, new: Converter) -> Replacement:
    (part, whole), start = new.all(op.operands), op.offsets[0]
    if not spirv.is_vector(part.type):
        is_all = part.type is whole.type
        return part if is_all else emit(new, spirv.CompositeInsert, part, whole, [start])
    mask, count = list(range(op.type.num_elements)), part.type.num_elements
    mask[start : start + count] = range(len(mask), len(mask) + count)
    return _choose(new, whole, part, mask, whole.type)


@lowerings.on(vector.Shuffle)
def lower_shuffle(op: vector.Shuffle, new: Converter) -> Replacement:
    first, second = new.all(op.operands)
    return _choose(new, first, second, op.mask, new.type(op.type))


@lowerings.on(vector.Interleave)
def lower_interleave(op: vector.Interleave, new: Converter) -> Replacement:
    count = op.type.num_elements
    mask = [index // 2 + index % 2 * count // 2 for index in range(count)]
    return _choose(new, new[op.lhs], new[op.rhs], mask, new.type(op.type))


@lowerings.on(vector.Deinterleave)
def lower_deinterleave(op: vector.Deinterleave, new: Converter) -> Replacement:
    source, type, count = new[op.source], new.type(op.types[0]), op.source.type.num_elements
    return [_choose(new, source, source, range(start, count, 2), type) for start in (0, 1)]


@lowerings.on(vector.FMA)
def lower_fma(op: Operation, new: Converter) -> Replacement:
    return emit(new, spirv.GLFma, *new.all(op.operands))


@lowerings.on(vector.Reduction)
def lower_reduction(op: vector.Reduction, new: Converter) -> Replacement:
    source, start = new[op.vector], new.all(op.operands[1:])
    if op.kind == "add" and isinstance(op.type, FloatType):
        product = op.vector.producer
        if not spirv.is_vector(source.type):
            total = source
        elif isinstance(product, arith.MulF):
            total = emit(new, spirv.Dot, *new.all(product.operands))
        else:
            total = emit(new, spirv.Dot, source, constant(new, 1, source.type))
        return emit(new, spirv.FAdd, start[0], total) if start else total
    kind = vector_kind(op.kind, op.type).combine
    total, *rest = _elements(new, source) + start
    for value in rest:
        total = combine(new, kind, total, value, "nnan" not in op.fastmath)
    return total


@lowerings.on(vector.Load, vector.Store)
def lower_access(op: vector.Load | vector.Store, new: Converter) -> Replacement:
    moved = op.type if isinstance(op, vector.Load) else op.value_to_store.type
    type, pointer = new.type(moved), address(new, op.base, op.indices)
    held = spirv.pointer_of(pointer.type)
    new.require(
        8 * byte_size(held.pointee.element_type) == types_of(new).stored_bits(moved.element_type)
    )
    if held.pointee is not type:
        pointer = emit(new, spirv.Bitcast, pointer, type=spirv.PointerType(type, held.storage))
    if isinstance(op, vector.Load):
        return emit(new, spirv.Load, pointer, **access_of(op))
    return insert(new, spirv.Store, pointer, new[op.value_to_store], **access_of(op))
