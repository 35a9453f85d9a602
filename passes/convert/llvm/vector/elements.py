"""Making vectors and moving their elements. An n-D vector has become nested arrays of rows."""

from __future__ import annotations

from pyopt.dialects import llvm, vector
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import I32, I64, IntegerAttr, Type, Value, VectorType
from pyopt.passes.convert.llvm.base import given_options
from pyopt.passes.convert.llvm.emit import index_constant
from pyopt.passes.convert.llvm.types import llvm_types
from pyopt.passes.convert.llvm.vector.base import ConvertVectorToLLVM, lowerings
from pyopt.rewrite import Converter, Replacement
from pyopt.transforms.building.vectors import positions, row_type
from pyopt.transforms.vector.lanes import lanes_below


def _lane(new: Converter, lane: Mixed, type: Type = I64) -> Value:
    return (
        new[lane] if isinstance(lane, Value) else new.emit(llvm.Constant(IntegerAttr(lane, type)))
    )


def _poison(new: Converter, type: Type) -> Value:
    return new.emit(llvm.Poison(type=new.type(type)))


def _split_position(type: Type, position: Sequence[Mixed]) -> tuple[list[int], Mixed | None] | None:
    """The path through the arrays, which must be static, and the lane if an element is meant."""
    is_element = len(position) == type.rank
    path = position[:-1] if is_element else position
    numbers = [step for step in path if isinstance(step, int) and step >= 0]
    if len(numbers) != len(path):
        return None
    return numbers, (position[-1] if position else 0) if is_element else None


@lowerings.on(vector.Extract)
def lower_extract(op: vector.Extract, new: Converter) -> Replacement:
    place = _split_position(op.source.type, op.position)
    if place is None:
        return None
    (path, lane), part = place, new[op.source]
    if path:
        part = new.emit(llvm.ExtractValue(part, path))
    return part if lane is None else llvm.ExtractElement(part, _lane(new, lane))


@lowerings.on(vector.Insert)
def lower_insert(op: vector.Insert, new: Converter) -> Replacement:
    place = _split_position(op.type, op.position)
    if place is None:
        return None
    (path, lane), part, dest = place, new[op.value_to_store], new[op.dest]
    if lane is not None:
        row = new.emit(llvm.ExtractValue(dest, path)) if path else dest
        part = new.emit(llvm.InsertElement(row, part, _lane(new, lane)))
    return llvm.InsertValue(dest, part, path) if path else part


@lowerings.on(vector.Broadcast)
def lower_splat(op: vector.Broadcast, new: Converter) -> Replacement:
    if isinstance(op.source.type, VectorType):
        return None
    shape = op.type.shape
    result = _poison(new, op.type)
    blank = _poison(new, row_type(op.type, len(shape) - 1)) if len(shape) > 1 else result
    row = new.emit(llvm.InsertElement(blank, new[op.source], _lane(new, 0, I32)))
    if len(shape) <= 1:
        return new.fold(llvm.ShuffleVector(row, blank, [0] * shape[0])) if shape else row
    row = new.emit(llvm.ShuffleVector(row, row, [0] * shape[-1]))
    for position in positions(shape[:-1]):
        result = new.emit(llvm.InsertValue(result, row, position))
    return result


@lowerings.on(vector.FromElements)
def lower_from_elements(op: vector.FromElements, new: Converter) -> Replacement:
    if op.type.rank > 1:
        return None
    result = _poison(new, op.type)
    for lane, element in enumerate(op.elements):
        result = new.emit(llvm.InsertElement(result, new[element], _lane(new, lane)))
    return result


@lowerings.on(vector.ToElements)
def lower_to_elements(op: vector.ToElements, new: Converter) -> Replacement:
    if op.source.type.rank > 1:
        return None
    for lane, element in enumerate(op.elements):
        if element.is_used:
            extracted = llvm.ExtractElement(new[op.source], _lane(new, lane))
            new.replace_uses(element, new.emit(extracted))
    new.erase(op)
    return op


@lowerings.on(vector.Shuffle)
def lower_shuffle(op: vector.Shuffle, new: Converter) -> Replacement:
    first, second, index = new[op.v1], new[op.v2], llvm_types(new).index
    if op.type.rank == 1 and first.type is second.type:
        return llvm.ShuffleVector(first, second, op.mask)
    result, count = _poison(new, op.type), op.v1.type.shape[0]
    for place, picked in enumerate(op.mask):
        if picked == vector.POISON_INDEX:
            continue
        source, picked = (first, picked) if picked < count else (second, picked - count)
        if op.type.rank > 1:
            row = new.emit(llvm.ExtractValue(source, [picked]))
            result = new.emit(llvm.InsertValue(result, row, [place]))
        else:
            item = new.emit(llvm.ExtractElement(source, index_constant(new, picked, index)))
            result = new.emit(llvm.InsertElement(result, item, index_constant(new, place, index)))
    return result


@lowerings.on(vector.Interleave)
def lower_interleave(op: vector.Interleave, new: Converter) -> Replacement:
    if op.type.rank > 1:
        return None
    lhs, rhs, half = new[op.lhs], new[op.rhs], op.type.shape[0] // 2
    if op.result.vector_type.is_scalable:
        return llvm.VectorInterleave2(lhs, rhs)
    return llvm.ShuffleVector(lhs, rhs, [lane for i in range(half) for lane in (i, half + i)])


@lowerings.on(vector.Deinterleave)
def lower_deinterleave(op: vector.Deinterleave, new: Converter) -> Replacement:
    source, type = new[op.source], op.source.vector_type
    if type.rank > 1:
        return None
    if type.is_scalable:
        pair = llvm.VectorDeinterleave2(source, type=llvm.StructType(tuple(new.types(op.types))))
        halves = new.emit(pair)
        return [new.emit(llvm.ExtractValue(halves, [half])) for half in (0, 1)]
    blank, lanes = _poison(new, type), list(range(type.shape[0]))
    return [new.emit(llvm.ShuffleVector(source, blank, lanes[first::2])) for first in (0, 1)]


@lowerings.on(vector.BitCast)
def lower_bitcast(op: vector.BitCast, new: Converter) -> Replacement:
    return None if op.type.rank > 1 else llvm.Bitcast(new[op.source], type=new.type(op.type))


@lowerings.on(vector.ScalableExtract)
def lower_scalable_extract(op: vector.ScalableExtract, new: Converter) -> Replacement:
    return llvm.VectorExtract(new[op.source], op.pos, type=new.type(op.type))


@lowerings.on(vector.ScalableInsert)
def lower_scalable_insert(op: vector.ScalableInsert, new: Converter) -> Replacement:
    return llvm.VectorInsert(new[op.dest], new[op.value_to_store], op.pos)


@lowerings.on(vector.VectorScale)
def lower_vscale(op: vector.VectorScale, new: Converter) -> Replacement:
    return llvm.VScale(type=new.type(op.type))


@lowerings.on(vector.Step)
def lower_scalable_step(op: vector.Step, new: Converter) -> Replacement:
    return llvm.StepVector(type=new.type(op.type)) if op.result.vector_type.is_scalable else None


@lowerings.on(vector.CreateMask)
def lower_scalable_mask(op: vector.CreateMask, new: Converter) -> Replacement:
    if op.result.vector_type.scalable != (True,):
        return None
    options = given_options(new, ConvertVectorToLLVM)
    lane_type = options.lane_type if options else I64
    lanes = new.emit(llvm.StepVector(type=op.type.with_element_type(lane_type)))
    return lanes_below(new, lanes, op.sizes[0])
