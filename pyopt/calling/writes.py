"""Which of a function's memref arguments it may write to."""

from __future__ import annotations

from pyopt.interfaces.functions import Call
from pyopt.ir import FREE, TERMINATOR, WRITE, BaseMemRefType, Operation, SymbolTables, Use, Value
from pyopt.ir.effects import own_effects

# After these, the buffer can be written where the analysis does not see it.
_ESCAPES = ("memref.extract_aligned_pointer_as_index", "builtin.unrealized_conversion_cast")
_READING_RUNTIME = ("printMemref", "verifyMemRef")


def may_be_written(buffer: Value, symbols: SymbolTables) -> bool:
    """Follows `buffer` through views, branches and calls. In doubt, the answer is yes."""
    aliases, seen = [buffer], {buffer}
    for alias in aliases:
        for use in alias.uses:
            if _writes(use, symbols):
                return True
            for value in _destinations(use, symbols):
                if isinstance(value.type, BaseMemRefType) and value not in seen:
                    seen.add(value)
                    aliases.append(value)
    return False


def _writes(use: Use, symbols: SymbolTables) -> bool:
    op = use.op
    if isinstance(op, Call):
        callee = op.resolve(symbols)
        return callee is None or (
            callee.is_declaration and not callee.symbol.startswith(_READING_RUNTIME)
        )
    if op.name in _ESCAPES or (op.name == "memref.store" and use.index == 0):
        return True
    if op.name == "bufferization.to_tensor":
        return op.attr("writable") is not None
    effects = own_effects(op)
    if effects is None:
        return not op.has_trait(TERMINATOR)
    return any(e.kind in (WRITE, FREE) and e.value in (None, use.value) for e in effects)


def _destinations(use: Use, symbols: SymbolTables) -> list[Value]:
    """The values that may be the same buffer as the operand."""
    op = use.op
    if isinstance(op, Call):
        callee = op.resolve(symbols)
        if callee is None or callee.is_declaration:
            return list(op.results)
        return [*op.results, callee.function_body.arguments[use.index]]
    if op.successors:
        return [
            argument
            for edge, block in enumerate(op.successors)
            for argument, passed in zip(block.arguments, op.successor_uses(edge))
            if passed is use
        ]
    if op.has_trait(TERMINATOR):
        parent = op.parent_op
        return [] if parent is None or parent.attr("function_type") else _defined_by(parent)
    return [] if op.name == "bufferization.clone" else _defined_by(op)


def _defined_by(op: Operation) -> list[Value]:
    regions = [region for region in op.regions if not region.is_empty]
    return [*op.results, *[argument for region in regions for argument in region.arguments]]
