"""Splits a nest into one for each group of statements that depend on each other.

A statement is ops that pass values to each other. What is computed from the indices alone belongs
to none, and is repeated where it is needed.
"""

from __future__ import annotations

from pyopt.analysis.graphs import strong_components
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Aliases, Dependence, dependences
from pyopt.hints import Sequence
from pyopt.ir import Block, Operation, Value
from pyopt.ir.effects import is_effect_free
from pyopt.rewrite import Rewriter
from pyopt.transforms.affine.legality import reordering
from pyopt.transforms.refusals import Refusal


def distribute(nest: Sequence[affine.For], aliases: Aliases) -> list[affine.For] | Refusal:
    """Replaces a perfect nest, and returns the outermost loop of each new one."""
    if any(loop.results for loop in nest):
        return Refusal("a loop carries values")
    root, body = nest[0], nest[-1].body
    needs = _value_links(body)
    if len(strong_components(needs)) < 2:
        return Refusal("its body is at most one statement")
    backward: Dependence | None = None
    statement = {op: group[0] for group in strong_components(needs) for op in group}
    for dependence in dependences(root, aliases):
        source = body.ancestor_of(dependence.source.op)
        target = body.ancestor_of(dependence.target.op)
        assert source is not None and target is not None
        if statement[source] is not statement[target]:
            needs[target].append(source)
            if backward is None and target.is_before(source):
                backward = dependence
    groups = strong_components(needs)
    if len(groups) < 2:
        if backward is not None:
            return reordering(backward.source, backward.target)
        return Refusal("its statements are interleaved and depend on each other")
    position = {op: number for number, op in enumerate(body.ops)}
    parts = [_copy_with(nest, sorted(_with_producers(g), key=position.__getitem__)) for g in groups]
    Rewriter(root).erase(root)
    return parts


def _producers(op: Operation) -> list[Operation]:
    """The ops of the same block whose results `op` or the ops in it use."""
    values = op.operands + [value for region in op.regions for value in region.captured_values()]
    return [v.producer for v in values if v.producer is not None and v.producer.parent is op.parent]


def _value_links(body: Block) -> dict[Operation, list[Operation]]:
    """For each op that belongs to a statement, those that it passes values to or from."""
    links: dict[Operation, list[Operation]] = {}
    for op in body.ops_without_terminator:
        linked = [producer for producer in _producers(op) if producer in links]
        if linked or not is_effect_free(op):
            links[op] = linked
            for producer in linked:
                links[producer].append(op)
    return links


def _with_producers(group: Sequence[Operation]) -> list[Operation]:
    ops, seen = list(group), set(group)
    for op in ops:
        ops += [each for each in dict.fromkeys(_producers(op)) if each not in seen]
        seen.update(_producers(op))
    return ops


def _copy_with(nest: Sequence[affine.For], ops: Sequence[Operation]) -> affine.For:
    """Inserts a copy of `nest` whose body has only `ops`."""
    rw = Rewriter(nest[0])
    mapping: dict[Value, Value] = {}
    copies: list[affine.For] = []
    for loop in nest:
        copies.append(rw.insert(loop.clone(mapping, regions=False)))
        body = rw.add_block(copies[-1].region, loop.body.argument_types)
        mapping[loop.induction_variable] = body.arguments[0]
        rw.before(rw.insert(affine.Yield()))
    for op in ops:
        rw.clone(op, mapping)
    return copies[0]
