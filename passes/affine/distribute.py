"""--affine-loop-distribute."""

from __future__ import annotations

from pyopt.analysis.graphs import strong_components
from pyopt.dialects import affine
from pyopt.dialects.affine.analysis import Dependence, dependences
from pyopt.hints import Sequence
from pyopt.ir import Block, Operation, Value
from pyopt.ir.effects import is_effect_free
from pyopt.passes.affine import nests
from pyopt.passes.affine.base import LoopPass, remark, remark_dependence
from pyopt.rewrite import Rewriter

_REFUSAL = "not distributed"


class LoopDistribute(LoopPass):
    """Splits each outermost nest into one for each group of statements that depend on each other.

    A statement is ops that pass values to each other. What is computed from the indices alone
    belongs to none, and is repeated where it is needed.
    """

    display_name = "AffineLoopDistribute"

    def transform(self, function: Operation) -> None:
        for root in nests.outermost_loops(function):
            nest = nests.perfect_nest(root)
            if any(loop.results for loop in nest):
                remark(root, f"{_REFUSAL}: a loop carries values")
            else:
                self._distribute(nest)

    def _distribute(self, nest: Sequence[affine.For]) -> None:
        root, body = nest[0], nest[-1].body
        needs = _value_links(body)
        if len(strong_components(needs)) < 2:
            remark(root, f"{_REFUSAL}: its body is at most one statement")
            return
        backward: Dependence | None = None
        statement = {op: group[0] for group in strong_components(needs) for op in group}
        for dependence in dependences(root, self.aliases):
            source = body.ancestor_of(dependence.source.op)
            target = body.ancestor_of(dependence.target.op)
            assert source is not None and target is not None
            if statement[source] is not statement[target]:
                needs[target].append(source)
                if backward is None and target.is_before(source):
                    backward = dependence
        groups = strong_components(needs)
        if len(groups) > 1:
            _split(nest, groups)
        elif backward is not None:
            remark_dependence(root, _REFUSAL, backward.source, backward.target)
        else:
            remark(root, f"{_REFUSAL}: its statements are interleaved and depend on each other")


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


def _split(nest: Sequence[affine.For], groups: Sequence[Sequence[Operation]]) -> None:
    position = {op: number for number, op in enumerate(nest[-1].body.ops)}
    rw = Rewriter(nest[0])
    for group in groups:
        ops, seen = list(group), set(group)
        for op in ops:
            ops += [each for each in dict.fromkeys(_producers(op)) if each not in seen]
            seen.update(_producers(op))
        rw.before(nest[0])
        mapping: dict[Value, Value] = {}
        for loop in nest:
            copy = rw.insert(loop.clone(mapping, regions=False))
            body = rw.add_block(copy.region, loop.body.argument_types)
            mapping[loop.induction_variable] = body.arguments[0]
            rw.before(rw.insert(affine.Yield()))
        for op in sorted(ops, key=position.__getitem__):
            rw.clone(op, mapping)
    rw.erase(nest[0])
