"""Works out which ops a pass made each new op from, without the pass's help.

A builder gives new ops the location of the op that is being rewritten. So each op gets a location
object of its own, which resolves to what it had, and the new ops are seen to carry it.
"""

from __future__ import annotations

from pyopt.debugging.snapshot import OpState
from pyopt.hints import TypeAlias
from pyopt.ir import UNKNOWN, Location, Operation
from pyopt.ir.locations import ForwardLocation

Origins: TypeAlias = dict[Operation, list[Operation]]


class Lineage:
    """Call `tag` on the ops before a pass, and `origins` on the ops after it."""

    def __init__(self) -> None:
        self._tagged: dict[Location, Operation] = {}

    def tag(self, ops: list[Operation]) -> None:
        for op in ops:
            # Passes treat the unknown location specially, so hiding it would change the output.
            if op.location is not UNKNOWN and self._tagged.get(op.location) is not op:
                tag = ForwardLocation()
                tag.target = op.location.resolved()
                op.location = tag
                self._tagged[tag] = op

    def origins(self, old: dict[Operation, OpState], ops: list[Operation]) -> Origins:
        """The `old` ops that each new op was made from, or that a surviving one has absorbed."""
        placed: dict[Location, list[Operation]] = {}
        for op, state in old.items():
            placed.setdefault(state.location, []).append(op)
        placed.pop(UNKNOWN, None)
        # What unpacks an argument is located at the argument.
        owners = {place: op for op, state in old.items() for place in state.argument_locations}
        owners.pop(UNKNOWN, None)
        origins: Origins = {}
        for op in ops:
            if op not in old:
                origin = self._tagged.get(op.location)
                origin = origin if origin in old else owners.get(op.location)
                origins[op] = [origin] if origin else _by_location(op, placed)
        heirless = {op for op in old if op.is_erased}.difference(*origins.values())
        for user in reversed(ops):
            _follow_operands(user, old, origins, heirless)
        return origins


def predecessor(op: Operation, old: dict[Operation, OpState], origins: Origins) -> OpState | None:
    """The earlier state of `op`, or that of the erased op whose place it has taken."""
    if op in old:
        return old[op]
    return next((old[origin] for origin in origins[op] if origin.is_erased), None)


def _by_location(op: Operation, placed: dict[Location, list[Operation]]) -> list[Operation]:
    """For a location that was built from others, as fusion and inlining do."""
    location = op.location.resolved()
    parts = [location] if location in placed else location.children()
    found: list[Operation] = []
    for part in parts:
        candidates = placed.get(part, [])
        alike = [other for other in candidates if other.definition is op.definition]
        found += (alike or [other for other in candidates if other.is_erased])[:1]
    return found


def _follow_operands(
    user: Operation, old: dict[Operation, OpState], origins: Origins, heirless: set[Operation]
) -> None:
    """What `user` takes in place of an erased op's result shows what became of that op."""
    earlier = predecessor(user, old, origins)
    operands = user.operands
    is_comparable = earlier is not None and len(earlier.operands) == len(operands)
    for index, operand in enumerate(operands):
        heir = operand.producer
        if heir is None:
            continue
        replaced = earlier.operands[index].producer if earlier and is_comparable else None
        is_orphan = heir not in old and not origins[heir]
        if replaced and replaced in heirless and (is_orphan or heir.name == replaced.name):
            origins.setdefault(heir, []).append(replaced)
            heirless.remove(replaced)
        elif is_orphan:  # it was made for its user
            origins[heir] = [user] if user in old else list(origins[user])
