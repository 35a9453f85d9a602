"""--convert-memref-to-emitc. A memref of static shape becomes an array."""

from __future__ import annotations

from pyopt.dialects import emitc, memref
from pyopt.ir import INDEX, ArrayAttr, DenseElementsAttr, Operation, Type, TypeAttr, UnitAttr, Value
from pyopt.passes.convert.emitc.base import SIZE, CTypes, LowerToC, constant
from pyopt.pipeline import option
from pyopt.rewrite import Builder, Converter, PatternSet, Replacement, TypeConverter

lowerings = PatternSet()
_HEADERS = {"malloc": "stdlib", "aligned_alloc": "stdlib", "memcpy": "string"}


class ConvertMemRefToEmitC(LowerToC, name="convert-memref-to-emitc"):
    """Turn buffers of static shape into C arrays."""

    anchor = "builtin.module"
    lower_to_cpp: bool = option(default=False, help="Include the headers of C++, not of C.")
    lowerings = lowerings
    illegal = ("memref",)

    def types(self) -> TypeConverter:
        return CTypes(converts_index=False, converts_memrefs=True)

    def run(self, op: Operation) -> None:
        super().run(op)
        known = [
            include.include for include in op.find(emitc.Include) if include.is_standard_include
        ]
        b = Builder(op.regions[0].entry.first, op.location)
        for stem in dict.fromkeys(
            [_HEADERS.get(call.callee) for call in op.find(emitc.CallOpaque)]
        ):
            header = f"c{stem}" if self.lower_to_cpp else f"{stem}.h"
            if stem and header not in known:
                b.insert(emitc.Include(header, is_standard_include=True))


def _stored_type(new: Converter, type: Type) -> Type:
    return new.type(type if type.rank else type.element_type)


@lowerings.on(memref.Alloca)
def lower_alloca(op: memref.Alloca, new: Converter) -> Replacement:
    if (op.alignment or 1) > 1:
        return None
    return emitc.Variable(emitc.OpaqueAttr(""), type=new.type(op.type))


def _byte_count(new: Converter, type: Type) -> Value:
    element = ArrayAttr([TypeAttr(new.type(type.element_type))])
    size = new.emit(emitc.CallOpaque("sizeof", args=element, types=[SIZE]))
    return new.emit(emitc.Mul(size, constant(new, type.num_elements, INDEX), type=SIZE))


@lowerings.on(memref.Alloc)
def lower_alloc(op: memref.Alloc, new: Converter) -> Replacement:
    element = new.type(op.type).parts()[0]
    assert isinstance(element, Type)
    arguments = [_byte_count(new, op.type)]
    if op.alignment:
        arguments.insert(0, constant(new, op.alignment, SIZE))
    name, untyped = "aligned_alloc" if op.alignment else "malloc", emitc.OpaqueType("void")
    memory = new.emit(emitc.CallOpaque(name, arguments, types=[emitc.PointerType(untyped)]))
    return emitc.Cast(memory, type=emitc.PointerType(element))


def _element(new: Converter, buffer: Value, indices: list[Value]) -> Value:
    array = new[buffer]
    assert isinstance(array.type, emitc.ArrayType)
    return new.emit(emitc.Subscript(array, indices, type=emitc.LValueType(array.type.element)))


@lowerings.on(memref.Copy)
def lower_copy(op: memref.Copy, new: Converter) -> Replacement:
    new.types(op.operand_types)  # gives up before anything is built
    source, target = [
        new.emit(
            emitc.AddressOf(_element(new, buffer, [constant(new, 0, INDEX)] * buffer.type.rank))
        )
        for buffer in op.operands
    ]
    return emitc.CallOpaque(
        "memcpy", [target, source, _byte_count(new, op.operand_types[0])], types=[]
    )


@lowerings.on(memref.Load)
def lower_load(op: memref.Load, new: Converter) -> Replacement:
    _, *indices = new.all(op.operands)
    return emitc.Load(_element(new, op.operands[0], indices))


@lowerings.on(memref.Store)
def lower_store(op: memref.Store, new: Converter) -> Replacement:
    value, _, *indices = new.all(op.operands)
    return emitc.Assign(_element(new, op.operands[1], indices), value)


@lowerings.on(memref.Global)
def lower_global(op: memref.Global, new: Converter) -> Replacement:
    if (op.alignment or 1) > 1 or op.visibility == "nested":
        return None
    value = None if isinstance(op.initial_value, UnitAttr) else op.initial_value
    if isinstance(value, DenseElementsAttr) and not op.global_type.rank:
        value = value.element_attr(0)
    is_static = op.visibility == "private"
    type = _stored_type(new, op.global_type)
    return emitc.Global(op.sym_name, type, value, not is_static, is_static, op.constant)


@lowerings.on(memref.GetGlobal)
def lower_get_global(op: memref.GetGlobal, new: Converter) -> Replacement:
    type = _stored_type(new, op.type)
    if op.type.rank:
        return emitc.GetGlobal(op.global_name, type=type)
    return emitc.AddressOf(new.emit(emitc.GetGlobal(op.global_name, type=emitc.LValueType(type))))
