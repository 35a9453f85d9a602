"""Moves the stack frame of an inlined function into that of its caller."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.sizes import is_sized, sizes_at
from pyopt.ir import (
    ALLOCATION_SCOPE,
    I64,
    ISOLATED,
    Attribute,
    Block,
    IntegerAttr,
    Operation,
    SymbolTables,
    Type,
    TypeAttr,
    Value,
)
from pyopt.rewrite import Builder


def _copied_type(attrs: dict[str, Attribute]) -> Type | None:
    holder = attrs.get("llvm.byval")
    return holder.value if isinstance(holder, TypeAttr) else None


def _alignment(attribute: Attribute | None) -> int:
    return attribute.value if isinstance(attribute, IntegerAttr) else 1


def can_pass(attrs: dict[str, Attribute]) -> bool:
    """Whether a parameter with these attributes can do without a real call."""
    copied = _copied_type(attrs)
    return "llvm.inalloca" not in attrs and (copied is None or is_sized(copied))


def pass_arguments(call: llvm.Call, callee: llvm.Func) -> list[Value]:
    """The arguments, with a copy for each `byval` one that the callee could tell from a copy."""
    effects = callee.memory_effects
    only_reads = effects is not None and getattr(effects, "arg_mem", "") in ("none", "read")
    arguments = list(call.call_arguments)
    for index, attrs in enumerate(callee.argument_attrs()):
        type, pointer = _copied_type(attrs), arguments[index]
        if type is None:
            continue
        natural, due = sizes_at(call).alignment(type), _alignment(attrs.get("llvm.align"))
        if not (only_reads and (due <= natural or _raise_alignment(pointer, due) >= due)):
            arguments[index] = _copy(call, pointer, type, max(due, natural))
    return arguments


def _raise_alignment(pointer: Value, due: int) -> int:
    """The known alignment of `pointer`, after raising it to `due` if that costs nothing."""
    source = pointer.producer
    if isinstance(source, llvm.Alloca):
        current, stack = source.alignment or 1, sizes_at(source).stack_alignment
        # Going beyond the stack's own alignment makes the function realign it.
        if current < due and not current <= stack < due:
            source.alignment = current = due
        return current
    if isinstance(source, llvm.AddressOf):
        variable = llvm.find_global(source, source.global_name, SymbolTables())
        return 1 if variable is None else _alignment(variable.attr("alignment"))
    function = pointer.block.parent_op
    if source is None and pointer.block.is_entry and isinstance(function, llvm.Func):
        return _alignment(function.argument_attrs()[pointer.index].get("llvm.align"))
    return 1


def _copy(call: llvm.Call, pointer: Value, type: Type, alignment: int) -> Value:
    b = Builder(call, pointer.location)
    # Each thread of a parallel loop needs a copy of its own.
    with b.at_start(_frame(call)):
        copy = b.emit(llvm.Alloca(llvm.constant(b, 1, I64), type, alignment, type=pointer.type))
    size = llvm.constant(b, sizes_at(call).size(type), I64)
    b.insert(llvm.Memcpy(copy, pointer, size, is_volatile=False))
    return copy


def _frame(op: Operation) -> Block:
    """The block at whose start the static allocations for `op` belong."""
    region = op.block.region
    while region.parent_region is not None and not _has_own_frame(region.op):
        region = region.parent_region
    return region.entry


def _has_own_frame(op: Operation) -> bool:
    return not op.definition.registered or op.has_trait(ISOLATED) or op.has_trait(ALLOCATION_SCOPE)


def hoist_allocations(call: llvm.Call, blocks: list[Block]) -> None:
    """Keeps the stack from growing each time that the inlined `blocks` run.

    Static allocations go to the start of the caller, with markers for when they are live. Dynamic
    ones are freed at each return.
    """
    entry = blocks[0]
    allocations = [op for block in blocks for op in block.ops if isinstance(op, llvm.Alloca)]
    if not allocations:
        return
    b = Builder(call)
    saved = None
    if any(op.array_size.constant is None for op in allocations):
        b.at_start(entry)
        saved = b.emit(llvm.StackSave())
    marked = []
    frame = _frame(call)
    first = frame.first
    for op in allocations:
        size = op.array_size.constant
        if op.block is not entry or not isinstance(size, IntegerAttr):
            continue
        if size.value and not _has_lifetime_markers(op):
            Builder(op).insert(llvm.LifetimeStart(op.result))
            marked.append(op)
        op.array_size = llvm.constant(Builder(first, op.location), size, op.array_size.type)
        frame.insert(op, first)
    for block in blocks:
        if isinstance(block.last, llvm.Return):
            if saved is not None:
                Builder(block.last, call.location).insert(llvm.StackRestore(saved))
            for op in marked:
                Builder(block.last, op.location).insert(llvm.LifetimeEnd(op.result))


def _has_lifetime_markers(allocation: llvm.Alloca) -> bool:
    users = allocation.users
    for user in users:
        if isinstance(user, llvm.Bitcast):
            users += user.users
    return any(isinstance(user, llvm.LifetimeStart | llvm.LifetimeEnd) for user in users)
