"""Turns structured ops into calls to functions that are named after them and their types."""

from __future__ import annotations

from pyopt.builtin import Module
from pyopt.define.types import signless_integer
from pyopt.dialects import func, linalg, memref
from pyopt.dialects.memref.layouts import can_cast, strided_like
from pyopt.ir import (
    DYNAMIC,
    UNIT,
    FloatType,
    FunctionType,
    IndexType,
    IntegerAttr,
    MemRefType,
    SymbolTables,
    Type,
    VectorType,
)
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def _mangled(type: Type) -> str | None:
    if isinstance(type, MemRefType):
        element, space = _mangled(type.element_type), type.memory_space
        if element is None or not isinstance(space, IntegerAttr | None):
            return None
        sizes = "".join("sx" if size == DYNAMIC else f"{size}x" for size in type.shape)
        return f"view{sizes}{element}" + ("" if space is None else f"as{space.value}")
    if isinstance(type, VectorType):
        element = _mangled(type.element_type)
        return element and f"vector{'x'.join(map(str, type.shape))}{element}"
    is_plain = signless_integer.accepts(type) or isinstance(type, IndexType | FloatType)
    return str(type) if is_plain else None


def _function_name(op: linalg.Structured) -> str | None:
    if not isinstance(op, linalg.Named):
        return op.library_call if isinstance(op, linalg.Generic) else None
    parts = [op.name.replace(".", "_"), *map(_mangled, op.operand_types)]
    return None if None in parts else "_".join(filter(None, parts))


def _with_any_layout(type: Type) -> Type:
    if not isinstance(type, MemRefType):
        return type
    return strided_like(type, type.shape, [DYNAMIC] * type.rank, DYNAMIC)


class LibraryCalls:
    """Declares each function once, in the module of the first op that calls it."""

    def __init__(self) -> None:
        self._symbols = SymbolTables()

    def replace(self, op: linalg.Structured, rw: Rewriter) -> func.Call | Refusal:
        name = _function_name(op) or "op_has_no_registered_library_name"
        types = list(map(_with_any_layout, op.operand_types))
        pairs = list(zip(op.operands, types))
        if op.results or not all(v.type is t or can_cast(v.type, t) for v, t in pairs):
            return Refusal("it is not on strided buffers")
        if isinstance(op, linalg.Named) and _function_name(op) is None:
            return Refusal("its types have no spelling in a function's name")
        module = op.parent_op
        while not isinstance(module, Module):
            assert module is not None
            module = module.parent_op
        table = self._symbols.table(module)
        if table.get(name) is None:
            function = func.Func(name, FunctionType(types, []), "private")
            function.set_attr("llvm.emit_c_interface", UNIT)
            with rw.before(module.regions[0].entry.terminator):
                table.add(rw.insert(function))
        rw.before(op)
        arguments = [
            rw.emit(memref.Cast(value, type=type)) if isinstance(type, MemRefType) else value
            for value, type in pairs
        ]
        call = rw.insert(func.Call(name, arguments))
        rw.erase(op)
        return call
