"""Dependences: two accesses to one element must keep their order if either writes."""

from __future__ import annotations

from pyopt.analysis.aliases import RETURNED, Aliases, aliases_of, escape_through, function_of
from pyopt.dialects.affine.analysis.accesses import Access, accesses_in, lanes_of
from pyopt.hints import TYPE_CHECKING, Iterator, Mapping, Sequence
from pyopt.interfaces.functions import Function
from pyopt.ir import Operation, Value

if TYPE_CHECKING:
    import islpy as isl

    from pyopt.dialects.affine.analysis.polyhedra import Model

_ANY_LANE = object()


class Dependence:
    """`source` runs before `target`, and touches the same element, in the iterations `relation`.

    A distance is the target's iteration less the source's, over the `depth` loops that they share.
    """

    def __init__(self, model: Model, source: Access, target: Access, relation: isl.Map) -> None:
        self.source = source
        self.target = target
        self.relation = relation
        self.depth = model.common_depth(source.op, target.op)
        self._model = model

    def holds_where(self, condition: str) -> bool:
        """Whether `condition` can hold for a source i0, i1, ... and its target j0, j1, ..."""
        pairs = self._model.pairs(self.source.op, self.target.op, condition)
        return self._model.may_have_points(self.relation.intersect(pairs))

    def is_carried_by(self, depth: int) -> bool:
        """Whether the loop at `depth` can be the outermost in which the two iterations differ."""
        return depth < self.depth and self.holds_where(first_difference(range(depth + 1), "<"))

    def is_broken_by(self, order: Sequence[int]) -> bool:
        """Whether the target can come first once the loops at these depths nest in this order."""
        prefixes = [order[: length + 1] for length in range(len(order))]
        return self.holds_where(" or ".join(first_difference(each, ">") for each in prefixes))


def first_difference(depths: Sequence[int], comparison: str) -> str:
    """The condition that the iterations agree at `depths`, but for the last."""
    *outer, last = depths
    return " and ".join([*(f"i{k} = j{k}" for k in outer), f"i{last} {comparison} j{last}"])


def conflicts(
    firsts: Sequence[Access],
    seconds: Sequence[Access],
    aliases: Aliases,
    lanes: Mapping[Access, object] | None = None,
) -> Iterator[tuple[Access, Access]]:
    """The pairs that could depend on each other. Those in different `lanes` of a memref cannot."""
    lanes = lanes or {}
    groups: dict[object, list[Access]] = {}  # by memref, by lane or any, and by what meets them
    for access in seconds:
        for lane in (_ANY_LANE, lanes.get(access)):
            for is_write in {True, not access.is_write}:
                groups.setdefault((access.memref, lane, is_write), []).append(access)
    memrefs = list({access.memref: None for access in seconds})
    by_allocation: dict[Value | None, list[int]] = {None: []}
    for number, memref in enumerate(memrefs):
        by_allocation.setdefault(aliases.allocation_of(memref), []).append(number)
    for first in firsts:
        suspects = memrefs
        if (own := aliases.allocation_of(first.memref)) is not None:
            suspects = [
                memrefs[n] for n in sorted(by_allocation[None] + by_allocation.get(own, []))
            ]
        for memref in suspects:
            if aliases.may_alias(first.memref, memref):
                lane = lanes.get(first) if memref is first.memref else _ANY_LANE
                group = groups.get((memref, lane, first.is_write), ())
                for other in group:
                    if not (_is_hidden(memref, first) or _is_hidden(first.memref, other)):
                        yield first, other


def may_touch(access: Access, memref: Value, aliases: Aliases) -> bool:
    return aliases.may_alias(memref, access.memref) and not _is_hidden(memref, access)


def _is_hidden(memref: Value | None, access: Access) -> bool:
    """An unregistered op is taken to reach an argument only if the function gives that away."""
    if memref is None or access.op.definition.registered or function_of(memref) is None:
        return False
    uses = [use for alias in aliases_of(memref) for use in alias.uses]
    return all(
        not way or (way == RETURNED and isinstance(use.op.parent_op, Function))
        for use, way in zip(uses, map(escape_through, uses))
    )


def dependences(
    root: Operation, aliases: Aliases, among: Sequence[Access] | None = None
) -> Iterator[Dependence]:
    """The dependences within one run of `root`, which is at depth 0 if it is a loop."""
    accesses = accesses_in(root) if among is None else among
    position = {access: number for number, access in enumerate(accesses)}
    model = None
    for source, target in conflicts(accesses, accesses, aliases, lanes_of(accesses, root)):
        if source is target and source.memref is None and _is_always_alike(source.op, root):
            continue
        if model is None:
            from pyopt.dialects.affine.analysis.polyhedra import Model

            model = Model(root.block)
        if found := dependence(model, source, target, position[source] < position[target]):
            yield found


def dependence(
    model: Model, source: Access, target: Access, is_written_first: bool
) -> Dependence | None:
    """How `target` depends on `source`, which may come before or after it in the text."""
    order = _precedence(model, source, target, is_written_first)
    relation = model.overlap(source, target).intersect(order)
    return Dependence(model, source, target, relation) if model.may_have_points(relation) else None


def _is_always_alike(op: Operation, root: Operation) -> bool:
    """Whether nothing tells one run of `op` from another, so that they have no order to keep."""
    if op.regions or op.is_used:
        return False
    return not any(root.encloses(value.block.parent_op) for value in op.operands)


def _precedence(model: Model, source: Access, target: Access, is_written_first: bool) -> isl.Map:
    """The pairs of iterations in which `source` can run before `target`."""
    depth = model.common_depth(source.op, target.op)
    cases = [first_difference(range(k + 1), "<") for k in range(depth)]
    repeater = model.statement(source.op).repeater
    if is_written_first or (repeater is not None and repeater.encloses(target.op)):
        cases.append(first_difference(range(depth), "=") if depth else "true")
    return model.pairs(source.op, target.op, " or ".join(cases) or "false")
