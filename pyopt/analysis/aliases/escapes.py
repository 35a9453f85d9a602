"""How memory can come within reach of code that has none of its aliases."""

from __future__ import annotations

from pyopt.analysis.aliases.flow import aliases_of, is_allocation, is_buffer, targets_of
from pyopt.analysis.graphs import reachable
from pyopt.hints import Final
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.views import Inspection
from pyopt.ir import TERMINATOR, WRITE, BaseTensorType, SymbolTables, Use, Value
from pyopt.ir.effects import own_effects

STORED: Final = 1
"""It is itself written to memory."""
RETURNED: Final = 2
"""It leaves its function, or a region whose control flow is unknown."""
PASSED: Final = 4
"""It is an argument of a call."""
WRAPPED: Final = 8
"""A tensor may stand for it."""
ADDRESSED: Final = 16
"""An op makes a value of another kind from it, such as its address."""
EXPOSED: Final = 32
"""An op with unknown effects has it."""


def escape_through(use: Use) -> int:
    """Which of these ways out `use` is for its buffer; 0 if none."""
    op = use.op
    if isinstance(op, Inspection):
        return 0
    if isinstance(op, Call):
        return PASSED
    if op.has_trait(TERMINATOR):
        if targets_of(use):
            return 0
        effects = own_effects(op.block.region.op)  # a linalg op writes what its body yields
        return STORED if any(effect.kind == WRITE for effect in effects or ()) else RETURNED
    effects = own_effects(op)
    if effects is None:
        return EXPOSED
    if any(effect.value is use.value for effect in effects):
        return WRAPPED if any(isinstance(type, BaseTensorType) for type in op.types) else 0
    if any(effect.kind == WRITE for effect in effects):
        return STORED
    return 0 if any(map(is_buffer, targets_of(use))) else ADDRESSED


def is_stored_by_callee(use: Use, symbols: SymbolTables) -> bool:
    """Whether `use` passes a buffer to a function that may store it. A declaration is trusted."""

    def onward(buffer: Value) -> list[Value]:
        return [v for each in buffer.uses for v in (*targets_of(each), *_received(each, symbols))]

    inner = reachable(_received(use, symbols), onward)
    return any(escape_through(each) == STORED for alias in inner for each in alias.uses)


def _received(use: Use, symbols: SymbolTables) -> list[Value]:
    """The arguments that an operand may become: in an indirect call, of any function that fits."""
    call = use.op
    if not isinstance(call, Call):
        return []
    if not isinstance(call.call_target, Value):
        return [target for target in targets_of(use, symbols) if not target.producer]
    caller, types = call.enclosing(Function), tuple(call.operand_types[1:])
    return [
        op.function_body.arguments[use.index - 1]
        for op in (caller.block.ops if caller else ())
        if isinstance(op, Function) and not op.is_declaration and tuple(op.argument_types) == types
    ]


def lasting_escapes(buffer: Value, symbols: SymbolTables) -> int:
    """All the ways out that the uses of `buffer` are, counting the stores of its callees."""
    ways = 0
    for use in buffer.uses:
        ways |= escape_through(use) | (STORED if is_stored_by_callee(use, symbols) else 0)
    return ways


def is_private(buffer: Value) -> bool:
    """Whether `buffer` is an allocation that nothing reaches but through its aliases."""
    return is_allocation(buffer) and not any(
        escape_through(use) for alias in aliases_of(buffer) for use in alias.uses
    )
