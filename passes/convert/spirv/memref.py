"""--convert-memref-to-spirv. Integers narrower than the target can store are packed in words."""

from __future__ import annotations

from pyopt.dialects import memref, spirv
from pyopt.hints import Any, Sequence
from pyopt.ir import DYNAMIC, I1, Block, IntegerType, Operation, Type, Value
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.passes.convert.spirv.base import (
    Indexing,
    constant,
    emit,
    fold,
    from_boolean,
    has,
    insert,
    types_of,
)
from pyopt.passes.convert.spirv.types import SpirvTypes, storage_of
from pyopt.pipeline import option
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


class ConvertMemRefToSPIRVPass(Indexing, name="convert-memref-to-spirv"):
    """Turn buffers that have a storage class into pointers of SPIR-V."""

    bool_num_bits: int = option(default=8, help="How many bits a stored boolean takes.")
    lowerings = lowerings

    def types(self, environment: spirv.Environment) -> SpirvTypes:
        index = super().types(environment).index
        return SpirvTypes(environment, index, bool_bits=self.bool_num_bits)


def address(new: Converter, buffer: Value, indices: Sequence[Value]) -> Value:
    strides, offset = buffer.memref_type.strides_and_offset() or ((), DYNAMIC)
    new.require(DYNAMIC not in (offset, *strides))
    type, base = types_of(new).index, new[buffer]
    pointee = spirv.pointer_of(base.type).pointee
    path = [constant(new, 0, type)] if isinstance(pointee, spirv.StructType) else []
    position = path[0] if path and not indices and not offset else constant(new, offset, type)
    for index, stride in zip(new.all(indices), strides):
        step = fold(new, spirv.IMul, index, constant(new, stride, type))
        position = fold(new, spirv.IAdd, step, position)
    if path or isinstance(pointee, spirv.ArrayType):
        return emit(new, spirv.AccessChain, base, [*path, position])
    return emit(new, spirv.PtrAccessChain, base, position)


def access_of(op: Any) -> dict[str, Any]:
    """The fields of a load or store of SPIR-V, for one of a buffer."""
    flags = {"Nontemporal"} if op.nontemporal else set()
    flags |= {"Aligned"} if op.alignment else set()
    return {"memory_access": frozenset(flags) or None, "alignment": op.alignment or None}


def _pointee(pointer: Value) -> Type:
    return spirv.pointer_of(pointer.type).pointee


def _scope(new: Converter, buffer: Value) -> str:
    scopes = {"StorageBuffer": "Device", "CrossWorkgroup": "Device", "Workgroup": "Workgroup"}
    storage = storage_of(buffer.type) or ""
    new.require(storage in scopes)
    return scopes[storage]


class _Place:
    """Where an element is: at `pointer`, or if it `is_packed`, in some bits of a word."""

    def __init__(self, new: Converter, op: memref.Load | memref.Store | memref.AtomicRMW) -> None:
        self.new = new
        self.pointer = address(new, op.memref, op.indices)
        self.word = _pointee(self.pointer)
        element = op.memref.type.element_type
        self.bits = types_of(new).stored_bits(element)
        self.is_packed = self.bits != types_of(new).stored_bits(self.word)
        if self.is_packed and (not isinstance(element, IntegerType) or has(new, "Kernel")):
            new.require(new.is_full)  # or else the op may stay
            raise new.failure(op).note(f"the target lacks the capability to store '{element}'")
        self._chain = self.pointer.producer

    def _per_word(self) -> tuple[Value, Value]:
        assert self._chain is not None
        position = self._chain.operands[-1]
        return position, constant(self.new, self.word.width // self.bits, position.type)

    def word_address(self) -> Value:
        assert self._chain is not None
        base, member = self._chain.operands[:2]
        position = fold(self.new, spirv.SDiv, *self._per_word())
        return emit(self.new, spirv.AccessChain, base, [member, position])

    def shift(self) -> Value:
        position, count = self._per_word()
        bits = constant(self.new, self.bits, position.type)
        return fold(self.new, spirv.IMul, fold(self.new, spirv.UMod, position, count), bits)

    def drop_address(self) -> None:
        assert self._chain is not None
        self.new.erase(self._chain)


@lowerings.on(memref.Load)
def lower_load(op: memref.Load, new: Converter) -> Replacement:
    place, type = _Place(new, op), new.type(op.type)
    word = place.word
    pointer = place.word_address() if place.is_packed else place.pointer
    value = emit(new, spirv.Load, pointer, **access_of(op))
    if place.is_packed:
        value = fold(new, spirv.ShiftRightArithmetic, value, place.shift())
        value = fold(new, spirv.BitwiseAnd, value, constant(new, 2**place.bits - 1, word))
        spare = constant(new, word.width - place.bits, word)
        value = fold(new, spirv.ShiftLeftLogical, value, spare)
        value = fold(new, spirv.ShiftRightArithmetic, value, spare)
    if type is I1:
        value = fold(new, spirv.INotEqual, value, constant(new, 0, word))
    elif value.type is not type:
        value = _resized(new, value, type)
    if place.is_packed:
        place.drop_address()
    return value


def _resized(new: Converter, value: Value, type: Type) -> Value:
    kind = spirv.SConvert if spirv.integers.accepts(type) else spirv.FConvert
    return emit(new, kind, value, type=type)


@lowerings.on(memref.Store)
def lower_store(op: memref.Store, new: Converter) -> Replacement:
    place, value = _Place(new, op), new[op.value]
    word = place.word
    if not place.is_packed:
        if value.type is not word:
            value = (from_boolean if value.type is I1 else _resized)(new, value, word)
        return insert(new, spirv.Store, place.pointer, value, **access_of(op))
    scope, shift = _scope(new, op.memref), place.shift()
    mask = constant(new, 2**place.bits - 1, word)
    others = fold(new, spirv.Not, fold(new, spirv.ShiftLeftLogical, mask, shift))
    if value.type is I1:
        value = from_boolean(new, value, word)
    else:
        value = value if value.type is word else emit(new, spirv.UConvert, value, type=word)
        value = fold(new, spirv.BitwiseAnd, value, mask)
    value = fold(new, spirv.ShiftLeftLogical, value, shift)
    pointer = place.word_address()
    for kind, bits in ((spirv.AtomicAnd, others), (spirv.AtomicOr, value)):
        insert(new, kind, pointer, scope, frozenset(["AcquireRelease"]), bits)
    place.drop_address()
    return []


_ATOMICS = {
    "addi": spirv.AtomicIAdd,
    "maxs": spirv.AtomicSMax,
    "maxu": spirv.AtomicUMax,
    "mins": spirv.AtomicSMin,
    "minu": spirv.AtomicUMin,
    "ori": spirv.AtomicOr,
    "andi": spirv.AtomicAnd,
    "xori": spirv.AtomicXor,
    "assign": spirv.AtomicExchange,
    "addf": spirv.EXTAtomicFAdd,
}


@lowerings.on(memref.AtomicRMW)
def lower_atomic(op: memref.AtomicRMW, new: Converter) -> Replacement:
    scope, place, value = _scope(new, op.memref), _Place(new, op), new[op.value]
    new.require(op.kind in _ATOMICS and not place.is_packed and value.type is place.word)
    return emit(new, _ATOMICS[op.kind], place.pointer, scope, frozenset(["AcquireRelease"]), value)


def globals_around(op: Operation) -> Block:
    table = nearest_symbol_table(op)
    assert table is not None
    return table.regions[0].entry


@lowerings.on(memref.Alloc)
def lower_alloc(op: memref.Alloc, new: Converter) -> Replacement:
    new.require(storage_of(op.type) == "Workgroup" and op.type.has_static_shape)
    type, block = new.type(op.type), globals_around(op)
    name = f"__workgroup_mem__{sum([isinstance(o, spirv.GlobalVariable) for o in block.ops])}"
    with new.at_start(block):
        insert(new, spirv.GlobalVariable, type, name)
    return emit(new, spirv.AddressOf, name, type=type)


@lowerings.on(memref.Alloca)
def lower_alloca(op: memref.Alloca, new: Converter) -> Replacement:
    new.require(storage_of(op.type) == "Function" and op.type.has_static_shape)
    return emit(new, spirv.Variable, "Function", type=new.type(op.type))


@lowerings.on(memref.Dealloc)
def lower_dealloc(op: memref.Dealloc, new: Converter) -> Replacement:
    return [] if storage_of(op.memref.type) == "Workgroup" else None


@lowerings.on(memref.Cast)
def lower_cast(op: memref.Cast, new: Converter) -> Replacement:
    return new[op.source] if new[op.source].type is new.type(op.type) else None


@lowerings.on(memref.ReinterpretCast)
def lower_reinterpretation(op: memref.ReinterpretCast, new: Converter) -> Replacement:
    """An offset that is in the type is added by each access, and any other to the pointer."""
    pointer = new[op.source]
    given, made = [value.memref_type.strides_and_offset() for value in (op.source, op.result)]
    new.require(pointer.type is new.type(op.type) and given and given[1] != DYNAMIC)
    if made and made[1] != DYNAMIC:
        return pointer
    index = types_of(new).index
    offset = new[op.offsets[0]] if op.offsets else constant(new, op.static_offsets[0], index)
    return emit(new, spirv.InBoundsPtrAccessChain, pointer, offset)


@lowerings.on(memref.MemorySpaceCast)
def lower_space_cast(op: memref.MemorySpaceCast, new: Converter) -> Replacement:
    pointer, type = new[op.source], spirv.pointer_of(new.type(op.type))
    new.require(_pointee(pointer) is type.pointee)
    if spirv.pointer_of(pointer.type).storage != "Generic":
        generic = spirv.PointerType(type.pointee, "Generic")
        pointer = emit(new, spirv.PtrCastToGeneric, pointer, type=generic)
    if pointer.type is type:
        return pointer
    return emit(new, spirv.GenericCastToPtr, pointer, type=type)


@lowerings.on(memref.ExtractAlignedPointerAsIndex)
def lower_pointer_as_index(op: Operation, new: Converter) -> Replacement:
    return emit(new, spirv.ConvertPtrToU, new[op.operands[0]], type=types_of(new).index)
