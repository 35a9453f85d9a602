"""What ops do to memory, and what follows from it: which are dead, and which may be moved."""

from __future__ import annotations

from pyopt.hints import Final, final
from pyopt.ir.fields import ONE
from pyopt.ir.operation import Operation, is_used
from pyopt.ir.traits import (
    NO_EFFECTS,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    SPECULATABLE,
    SYMBOL,
    TERMINATOR,
)
from pyopt.ir.value import Value

READ: Final = 1
WRITE: Final = 2
ALLOCATE: Final = 4
FREE: Final = 8
ON_STACK: Final = 16
"""With ALLOCATE: the memory lives until the enclosing allocation scope ends."""


@final
class Effect:
    """One of READ, WRITE, ALLOCATE and FREE, on `value` or, if that is None, on any memory."""

    def __init__(self, kind: int, value: Value | None = None, on_stack: bool = False) -> None:
        self.kind = kind
        self.value = value
        self.on_stack = on_stack


def own_effects(op: Operation) -> list[Effect] | None:
    """The effects of `op` apart from its regions. None means that they could be anything."""
    definition = op.definition
    if definition.effects is not None:
        return definition.effects(op)
    effectful = definition.layout.effectful
    if not effectful and not definition.traits & (NO_EFFECTS | RECURSIVE_EFFECTS):
        return None
    return [
        Effect(kind, value, bool(field.effects & ON_STACK))
        for field in effectful
        for value in field.values(op)
        for kind in [READ, WRITE, ALLOCATE, FREE]
        if field.effects & kind
    ]


def _with_nested(op: Operation, trait: int) -> list[Operation]:
    """`op` and, as far as `trait` says that they count, the ops in it."""
    ops = [op]
    for outer in ops:
        if outer.definition.traits & trait:
            for region in outer.regions:
                ops += region.ops
    return ops


def all_effects(op: Operation) -> list[Effect] | None:
    """The effects of `op` and of its regions. None means that they could be anything."""
    found: list[Effect] = []
    for nested in _with_nested(op, RECURSIVE_EFFECTS):
        effects = own_effects(nested)
        if effects is None:
            return None
        found += effects
    return found


def _has_only(op: Operation, harmless: int) -> bool:
    """Whether all effects are among `harmless`, where ALLOCATE stands for an op's own results."""
    definition = op.definition
    if definition.traits & NO_EFFECTS and definition.effects is None:
        return True
    if definition.effects is None:
        for field in definition.layout.operands:  # a store, or a load, needs no list of effects
            if field.arity == ONE and field.effects & (READ | WRITE) & ~harmless:
                return False
    effects = own_effects(op)
    if effects is None:
        return False
    allocated = [
        effect.value
        for effect in effects
        if effect.kind & harmless & ALLOCATE and effect.value in op.results
    ]
    for effect in effects:
        if not effect.kind & harmless & READ and effect.value not in allocated:
            return False
    if definition.traits & RECURSIVE_EFFECTS:
        deeper: list[Operation] = []
        for region in op.regions:
            for block in region.blocks:
                nested = block.last  # a write, if there is one, is usually near the end
                while nested is not None:
                    if nested.regions:
                        deeper.append(nested)
                    elif not _has_only(nested, harmless):
                        return False
                    nested = nested.previous
        return all(_has_only(nested, harmless) for nested in deeper)
    return True


def is_effect_free(op: Operation) -> bool:
    return _has_only(op, 0)


def is_speculatable(op: Operation) -> bool:
    """Whether `op` may run when the program would not have run it."""
    for nested in _with_nested(op, RECURSIVELY_SPECULATABLE):
        definition = nested.definition
        if definition.is_speculatable is not None:
            if not definition.is_speculatable(nested):
                return False
        elif not definition.traits & (SPECULATABLE | RECURSIVELY_SPECULATABLE):
            return False
    return True


def is_pure(op: Operation) -> bool:
    return is_effect_free(op) and is_speculatable(op)


def is_dead_if_unused(op: Operation) -> bool:
    return not op.definition.traits & (TERMINATOR | SYMBOL) and _has_only(op, READ | ALLOCATE)


def is_dead(op: Operation) -> bool:
    return not is_used(op) and is_dead_if_unused(op)
