"""Slices: the part of one nest that goes with each iteration of the outer loops of another."""

from __future__ import annotations

import islpy as isl

from pyopt.analysis.aliases import is_buffer
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Access
from pyopt.dialects.affine.analysis.extents import Extents, constant_bound
from pyopt.dialects.affine.analysis.polyhedra import Model
from pyopt.dialects.affine.analysis.timeline import united
from pyopt.dialects.affine.operands import Applied, canonical, composed
from pyopt.hints import Collection, Sequence, TypeAlias
from pyopt.ir import AffineMap, Operation, Value
from pyopt.ir.affine import Flattener
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine import nests

Bounds: TypeAlias = "tuple[Applied, Applied]"


class Slice:
    """A copy of the nest `source`, with other bounds, in the innermost of the loops `hosts`."""

    def __init__(
        self, source: affine.For, hosts: Sequence[affine.For], bounds: dict[affine.For, Bounds]
    ) -> None:
        self.source = source
        self.hosts = hosts
        self.bounds = bounds
        """For the loops of `source` around the accesses that the slice is for."""
        self.comes_first = source.is_before(hosts[0])
        """Whether it starts the body of its host, rather than ends it."""

    def trip_count(self, loop: affine.For) -> int | None:
        if loop not in self.bounds:
            return nests.constant_trip_count(loop)
        lower, upper = self.bounds[loop]
        span = _gap(upper, lower)
        return None if span is None else max(0, -(-span // loop.step))

    def insert(self) -> None:
        body = self.hosts[-1].body
        mapping: dict[Value, Value] = {}
        Rewriter(body.first if self.comes_first else body.last).clone(self.source, mapping)
        copies = [affine.loop_of(mapping[loop.induction_variable]) for loop in self.bounds]
        for copy, (lower, upper) in zip(filter(None, copies), self.bounds.values()):
            copy.set_lower_bound(lower[0], [mapping.get(value, value) for value in lower[1]])
            copy.set_upper_bound(upper[0], [mapping.get(value, value) for value in upper[1]])
        for copy in filter(None, copies):
            nests.promote_single_iteration(copy)


def loops_around(model: Model, ops: Sequence[Operation]) -> list[affine.For]:
    """The loops of the model's block that are around all of `ops`, outermost first."""
    depth = min(model.common_depth(ops[0], op) for op in ops)
    return list(filter(None, map(affine.loop_of, model.statement(ops[0]).indices[:depth])))


def find_slice(
    model: Model,
    source: affine.For,
    hosts: Sequence[affine.For],
    pairs: Sequence[tuple[Access, Access]],
    undivided: Collection[affine.For],
) -> Slice:
    """The least slice in which the first access of each pair touches all that the second does.

    It has all iterations of the loops `undivided`. Whether it is legal is another matter.
    """
    extents = Extents(model, [host.induction_variable for host in hosts])
    needs: dict[affine.For, list[isl.Map]] = {}
    whole = set(undivided)
    for own, other in pairs:
        relation = model.overlap(other, own)
        inner = relation.dim(isl.dim_type.in_) - len(hosts)
        relation = relation.project_out(isl.dim_type.in_, len(hosts), inner)
        loops = loops_around(model, [own.op])
        for depth, loop in enumerate(loops):
            if not _is_cut(loop, loops, own, other, hosts[-1]):
                whole.add(loop)
            need = relation.project_out(isl.dim_type.out, depth + 1, len(loops) - depth - 1)
            needs.setdefault(loop, []).append(need.project_out(isl.dim_type.out, 0, depth))
    bounds: dict[affine.For, Bounds] = {}
    for loop, relations in needs.items():
        bounds[loop] = nests.lower_bound(loop), nests.upper_bound(loop)
        if len(relations) == len(pairs) and loop not in whole and _is_divisible(loop, source):
            lower = _loosest(extents, relations, is_upper=False) or bounds[loop][0]
            upper = _loosest(extents, relations, is_upper=True) or bounds[loop][1]
            bounds[loop] = lower, upper
    return Slice(source, hosts, bounds)


def _is_cut(
    loop: affine.For, nest: Sequence[affine.For], own: Access, other: Access, host: affine.For
) -> bool:
    """Whether MLIR gives `loop`, one of the `nest` around `own`, new bounds in a slice."""
    if not all(map(nest[0].is_defined_outside, loop.operands)):
        return True  # It cannot keep bounds that depend on the source's other loops.
    index = loop.induction_variable
    tiles = [each for each in nest if loop.step == 1 and [*each.lower_bound_operands] == [index]]
    indices = [index, *(each.induction_variable for each in tiles)]
    return any(_is_determined(each, own, other, nest[0], host) for each in indices)


def _is_determined(
    index: Value, own: Access, other: Access, source: affine.For, host: affine.For
) -> bool:
    """Whether a subscript gives `index` alone, or as a digit of what is fixed in `host`."""
    for (map, mine), (_, theirs) in zip(subscripts_of(own), subscripts_of(other)):
        unknowns = [value for value in mine if not source.is_defined_outside(value)]
        is_fixed = all(v is host.induction_variable or host.is_defined_outside(v) for v in theirs)
        if index in unknowns and (len(unknowns) == 1 or (is_fixed and _only_adds(map))):
            return True
    return False


def subscripts_of(access: Access) -> list[Applied]:
    assert access.subscripts is not None
    map, values = composed(*access.subscripts)
    return [canonical(map.with_results([result]), values) for result in map.results]


def _only_adds(map: AffineMap) -> bool:
    row = Flattener(map.num_dims, map.num_symbols).flatten(map.results[0])
    return row is not None and min(row[: map.num_dims], default=0) >= 0


def _is_divisible(loop: affine.For, source: affine.For) -> bool:
    """Whether the iterations share no value, nor a buffer that each copy would make anew."""
    buffers = filter(is_buffer, loop.region.captured_values())
    return not loop.results and all(map(source.is_defined_outside, buffers))


def _loosest(extents: Extents, relations: Sequence[isl.Map], is_upper: bool) -> Applied | None:
    """A bound that holds for the ranges of all `relations`."""
    best = None
    for relation in relations:
        bound = extents.bound(relation, 0, is_upper)
        gap = None if bound is None else _gap(bound, best or bound)
        if gap is None:
            return constant_bound(united(relations), 0, is_upper)
        if best is None or (gap > 0 if is_upper else gap < 0):
            best = bound
    return best


def _gap(left: Applied, right: Applied) -> int | None:
    """How much greater `left` is than `right`, if that is a constant."""
    if len(left[0].results) != 1 or len(right[0].results) != 1:
        return None
    return nests.difference(left, right)[0].single_constant
