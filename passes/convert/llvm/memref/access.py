"""Lowerings of the ops that read or write elements."""

from __future__ import annotations

from pyopt.dialects import llvm, memref
from pyopt.dialects.memref.layouts import is_static_and_contiguous
from pyopt.ir import INDEX, FloatType, IntegerAttr, IntegerType, MemRefType, Type
from pyopt.passes.convert.llvm.descriptors import ALIGNED, OFFSET, SIZES, Descriptor
from pyopt.passes.convert.llvm.emit import pack_struct, spill
from pyopt.passes.convert.llvm.memref.base import element_address, index, lowerings, size_of
from pyopt.passes.convert.llvm.runtime import call_external
from pyopt.rewrite import Converter, Replacement

_ATOMIC_OPERATIONS = {
    "addf": "fadd",
    "addi": "add",
    "andi": "_and",
    "assign": "xchg",
    "maximumf": "fmaximum",
    "maxnumf": "fmax",
    "maxs": "max",
    "maxu": "umax",
    "minimumf": "fminimum",
    "minnumf": "fmin",
    "mins": "min",
    "minu": "umin",
    "ori": "_or",
    "xori": "_xor",
}


@lowerings.on(memref.Load)
def lower_load(op: memref.Load, new: Converter) -> Replacement:
    address = element_address(new, op.memref, op.indices, in_bounds=True)
    type = new.type(op.type)
    return llvm.Load(
        address,
        alignment=op.alignment,
        nontemporal=op.nontemporal,
        invariant=op.invariant,
        type=type,
    )


@lowerings.on(memref.Store)
def lower_store(op: memref.Store, new: Converter) -> Replacement:
    address = element_address(new, op.memref, op.indices, in_bounds=True)
    return llvm.Store(new[op.value], address, alignment=op.alignment, nontemporal=op.nontemporal)


@lowerings.on(memref.Prefetch)
def lower_prefetch(op: memref.Prefetch, new: Converter) -> Replacement:
    address = element_address(new, op.memref, op.indices)
    return llvm.Prefetch(address, int(op.is_write), op.locality_hint, int(op.is_data_cache))


@lowerings.on(memref.AtomicRMW)
def lower_atomic_rmw(op: memref.AtomicRMW, new: Converter) -> Replacement:
    if op.kind not in _ATOMIC_OPERATIONS:
        return None
    address = element_address(new, op.memref, op.indices)
    return llvm.AtomicRMW(_ATOMIC_OPERATIONS[op.kind], address, new[op.value], "acq_rel")


@lowerings.on(memref.GenericAtomicRMW)
def lower_generic_atomic_rmw(op: memref.GenericAtomicRMW, new: Converter) -> Replacement:
    """Computes the new element, and tries again if the old one has changed meanwhile."""
    *body, exit = op.body.ops
    if not all(new.target.is_legal(o) or new.patterns.for_definition(o.definition) for o in body):
        return None
    type = new.type(op.type)
    bits = IntegerType(type.width) if isinstance(type, FloatType) else type  # as cmpxchg needs
    address = element_address(new, op.memref, op.indices)
    first = new.emit(llvm.Load(address, type=bits))
    before, after = new.split_off_start(op), op.block
    loop = new.add_block(before.region, [bits], after)
    (expected,) = loop.arguments
    current = llvm.reinterpret(new, expected, type)
    mapping = {op.current_value: current}
    for nested in body:
        new.clone(nested, mapping)
    (yielded,) = exit.operands
    wanted = llvm.reinterpret(new, mapping.get(yielded, yielded), bits)
    outcome = new.emit(llvm.AtomicCmpXchg(address, expected, wanted, "acq_rel", "monotonic"))
    found, succeeded = [new.emit(llvm.ExtractValue(outcome, (field,))) for field in (0, 1)]
    new.insert(llvm.CondBr(succeeded, after, [], loop, [found]))
    new.at_end(before)
    new.insert(llvm.Br(loop, [first]))
    return found if bits is type else current


def _is_contiguous(type: Type) -> bool:
    return isinstance(type, MemRefType) and (
        type.has_identity_layout or (0 not in type.shape and is_static_and_contiguous(type))
    )


@lowerings.on(memref.Copy)
def lower_copy(op: memref.Copy, new: Converter) -> Replacement:
    if _is_contiguous(op.source.type) and _is_contiguous(op.target.type):
        return _copy_bytes(op, new)
    return _copy_through_runtime(op, new)


def _copy_bytes(op: memref.Copy, new: Converter) -> Replacement:
    source, target = Descriptor(new, new[op.source]), Descriptor(new, new[op.target])
    element = op.source.type.element_type
    count = index(new, 1)
    for dim in range(op.source.type.rank):
        count = new.emit(llvm.Mul(count, source.get(SIZES, dim)))
    size = new.emit(llvm.Mul(count, size_of(new, element)))
    read, written = [
        new.emit(llvm.gep(side.get(ALIGNED), new.type(element), [side.get(OFFSET)]))
        for side in (source, target)
    ]
    return llvm.Memcpy(written, read, size, False)


def _copy_through_runtime(op: memref.Copy, new: Converter) -> Replacement:
    """Calls `memrefCopy`, which takes the addresses of two unranked memrefs."""
    index_type = new.type(INDEX)
    stack = new.emit(llvm.StackSave(type=llvm.PTR))
    sides = []
    for side in op.operands:
        value = new[side]
        if side.type.has_rank:
            rank = new.emit(llvm.Constant(IntegerAttr(side.type.rank, index_type), type=index_type))
            unranked = llvm.StructType((index_type, llvm.PTR))
            value = pack_struct(new, unranked, [rank, spill(new, value, index_type)])
        sides.append(value)
    one, addresses = index(new, 1), []
    for value in sides:
        addresses.append(new.emit(llvm.Alloca(one, value.type, type=llvm.PTR)))
        new.insert(llvm.Store(value, addresses[-1]))
    call_external(new, "memrefCopy", [size_of(new, op.source.type.element_type), *addresses])
    return llvm.StackRestore(stack)
