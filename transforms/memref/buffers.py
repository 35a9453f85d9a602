"""Deletes buffers that are never read, and moves others to the stack or into globals."""

from __future__ import annotations

from pyopt.analysis.aliases import aliases_of
from pyopt.dialects import memref, vector
from pyopt.interfaces.views import View
from pyopt.ir import FREE, WRITE, Operation, SymbolTable, Value
from pyopt.ir.effects import own_effects
from pyopt.rewrite import Rewriter
from pyopt.transforms.refusals import Refusal


def erase_unread_buffers(root: Operation, rw: Rewriter) -> None:
    for allocation in root.find(memref.Allocation):
        writers = None if allocation.is_erased else _writers(allocation.result)
        for op in () if writers is None else dict.fromkeys([*writers, allocation]):
            rw.erase(op)


def _writers(buffer: Value) -> list[Operation] | None:
    """The ops that go with `buffer`, each after its users. None if one does more than write it."""
    found: list[Operation] = []
    for op in buffer.users:
        if isinstance(op, View) and len(op.results) == 1 and op.view_source is buffer:
            inner = _writers(op.result)
            if inner is None:
                return None
            found += inner
        elif not _only_writes(op, buffer):
            return None
        found.append(op)
    return found


def _only_writes(op: Operation, buffer: Value) -> bool:
    effects = own_effects(op)
    if not effects or op.results or op.regions or isinstance(op.parent_op, vector.Mask):
        return False
    return all(effect.kind in (WRITE, FREE) and effect.value is buffer for effect in effects)


def move_to_stack(alloc: memref.Alloc, rw: Rewriter) -> memref.Alloca | Refusal:
    frees = [op for op in alloc.users if isinstance(op, memref.Dealloc) and op.block is alloc.block]
    if not frees:
        return Refusal("its own block does not free it")
    alloca = memref.Alloca(alloc.dynamic_sizes, alloc.symbol_operands, type=alloc.type)
    if _relies_on_alignment(alloc.result):
        alloca.alignment = alloc.alignment
    rw.erase(frees[-1])
    rw.replace(alloc, alloca)
    return alloca


def _relies_on_alignment(buffer: Value) -> bool:
    return any(user.attr("alignment") for alias in aliases_of(buffer) for user in alias.users)


def move_to_global(
    alloca: memref.Alloca, symbols: SymbolTable, rw: Rewriter
) -> tuple[memref.GetGlobal, memref.Global] | Refusal:
    if alloca.operands:
        return Refusal("it has a dynamic size")
    variable = memref.Global("alloca", alloca.result.memref_type, sym_visibility="private")
    variable.location = alloca.location
    if _relies_on_alignment(alloca.result):
        variable.alignment = alloca.alignment
    address = memref.GetGlobal(symbols.add(variable), type=alloca.type)
    rw.replace(alloca, address)
    return address, variable
