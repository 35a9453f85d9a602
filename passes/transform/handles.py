"""What the handles of a running script stand for, as the payload changes."""

from __future__ import annotations

from pyopt.dialects import transform
from pyopt.hints import Any, Iterable, Sequence
from pyopt.ir import CAST, CONSTANT, CompileError, Location, Operation, Use, Value

Note = tuple[str, Location]
Reason = tuple[str, list[Note]]
"""What an error calls a handle that may not be used, and the notes that say why."""

_EMPTY = "a handle associated with empty payload and"
_STAND_INS = (
    "tensor.collapse_shape",
    "tensor.expand_shape",
    "tensor.insert_slice",
    "tensor.reshape",
)


class Handles:
    """Unless it `checks_aliases`, consuming a handle spoils only that one."""

    def __init__(self, checks_aliases: bool) -> None:
        self._checks_aliases = checks_aliases
        self._items: dict[Value, list[Any]] = {}
        self._spoiled: dict[Value, Reason] = {}

    def __getitem__(self, handle: Value) -> list[Any]:
        return [item for item in self._items[handle] if not _is_gone(item)]

    def if_bound(self, handle: Value) -> list[Any]:
        return self[handle] if handle in self._items else []

    def bind(self, handle: Value, items: Iterable[Any]) -> None:
        self._items[handle] = listed = list(items)
        self._spoiled.pop(handle, None)
        for item in listed:
            if isinstance(handle.type, transform.Handle) and (misfit := handle.type.misfit(item)):
                error = CompileError(handle.location, misfit)
                if isinstance(item, Operation):
                    error.note("payload operation", item.location)
                raise error

    def forget(self, handles: Iterable[Value]) -> None:
        for handle in handles:
            self._items.pop(handle, None)

    def check_operands(self, step: Operation) -> None:
        for handle in step.operands:
            if handle in self._spoiled:
                what, notes = self._spoiled[handle]
                error = step.plain_error(
                    f"op uses {what} invalidated by a previously executed transform op"
                )
                for note in notes:
                    error.note(*note)
                raise error

    def spoiled_by(self, use: Use) -> dict[Value, Reason]:
        """The handles that may not be used once `use` has been consumed, and why."""
        consumed = set(self[use.value])
        cause = f"invalidated by this transform op that consumes its operand #{use.index}"
        if not consumed:
            return {use.value: (_EMPTY, [(cause, use.op.location)])}
        cause += (
            " and invalidates all handles to payload IR entities associated with this operand and "
            "entities nested in them"
        )
        doomed = {_owner(item) for item in consumed}
        spoiled = {}
        for handle in self._items if self._checks_aliases else [use.value]:
            if transform.param_handle.accepts(handle.type) or handle in self._spoiled:
                continue
            for item in self[handle]:
                owner = _owner(item)
                ancestor = next((op for op in [owner, *owner.ancestors] if op in doomed), None)
                if ancestor is not None:
                    notes = _explanation(handle, item, ancestor)
                    spoiled[handle] = "a handle", [notes[0], (cause, use.op.location), *notes[1:]]
                    break
        return spoiled

    def spoil(self, spoiled: dict[Value, Reason]) -> None:
        self._spoiled |= spoiled
        self.forget(spoiled)

    def follow(self, op: Operation, values: Sequence[Value], by_name: bool) -> list[Value]:
        """Moves handles from `op` to what is about to replace it. Returns those that cannot."""
        lost = []
        replacements: dict[Any, Any] = dict(zip(op.results, values))
        for handle, items in self._items.items():
            if op in items:
                replacements[op] = _successor(op, values, by_name) or op
                lost += [handle] if replacements[op] is op else []
            if any(item in replacements for item in items):
                items[:] = [replacements.get(item, item) for item in items]
        return lost


def _is_gone(item: Any) -> bool:
    op = item.producer if isinstance(item, Value) else item
    return isinstance(op, Operation) and op.is_erased


def _owner(item: Operation | Value) -> Operation:
    return item if isinstance(item, Operation) else item.producer or item.region.op


def _explanation(handle: Value, item: Operation | Value, ancestor: Operation) -> list[Note]:
    if isinstance(item, Operation):
        return [
            ("handle to invalidated ops", handle.location),
            ("ancestor payload op", ancestor.location),
            ("nested payload op", item.location),
        ]
    role = f"result #{item.index}"
    if item.producer is None:
        block = item.region.blocks.index(item.block)
        role = f"block argument #{item.index} of block #{block} in region #{item.region.index}"
    return [
        ("invalidated handle", handle.location),
        ("ancestor op associated with the consumed handle", ancestor.location),
        (f"op defining the value as {role}", _owner(item).location),
        ("payload value", item.location),
    ]


def _successor(op: Operation, values: Sequence[Value], by_name: bool) -> Operation | None:
    """The op of the same kind that defines `values`, looking through casts and reshapes."""
    while len(producers := {value.producer for value in values}) == 1:
        (producer,) = producers
        if producer is None:
            break
        if producer.name == op.name or producer.has_trait(CONSTANT):
            return producer
        if producer.has_trait(CAST) or producer.name == "builtin.unrealized_conversion_cast":
            values = producer.operands
        elif not by_name:
            return producer
        elif producer.name in _STAND_INS:
            values = producer.operands[:1]
        else:
            break
    return None
