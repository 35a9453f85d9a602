"""--expand-contractions and --fuse-contractions: tensor code arranged to need no temporaries."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.ir import Operation, Value
from pyopt.passes.optimize.contractions.neighbours import is_pointwise
from pyopt.passes.optimize.contractions.recognition import kind_of, panel_width_of
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter
from pyopt.transforms.linalg.accesses import accesses_of, assemble
from pyopt.transforms.linalg.fusion.expansion import expand_at_one_of, expand_producer
from pyopt.transforms.linalg.rearrangements import read_through, rearranged


class ExpandContractions(Pass, name="expand-contractions"):
    """Move reshapes from between contractions and their epilogues."""

    def run(self, op: Operation) -> None:
        expanded = list(filter(_expand_result, _contractions_in(op)))
        if list(filter(_expand_batch, _contractions_in(op))) or expanded:
            self.run_pipeline("canonicalize", op)  # which takes the reshapes into the fills


class FuseContractions(Pass, name="fuse-contractions"):
    """Fold transposes into contractions, and make their epilogues work in place.

    After bufferization the initialisation, the contraction and its epilogue then follow each
    other on one buffer, which is what the tiling passes need to make one nest of them.
    """

    def run(self, op: Operation) -> None:
        for found in _contractions_in(op):
            fused = found if panel_width_of(found) else read_through(found)
            _update_in_place(fused)
            _bring_initialisation(fused)


def _contractions_in(root: Operation) -> list[linalg.Structured]:
    return [op for op in root.find(linalg.Structured) if op.results and kind_of(op)]


def _expand_result(op: linalg.Structured) -> bool:
    """gelu(expand(bias(matmul(a, b))))  ->  gelu(bias(matmul(expand(a), b)))"""
    was_expanded = False
    while expand := _expansion_in_epilogue(op):
        if expand_producer(expand, Rewriter(expand, expand.location)) is None:
            break
        was_expanded = True
    return was_expanded


def _expand_batch(op: linalg.Structured) -> bool:
    """batch_matmul(collapse(softmax(x)), v)  ->  collapse(batch_matmul(softmax(x), expand(v)))"""
    batch = {expr for expr in op.maps[-1].results if all(expr in map.results for map in op.maps)}
    for use in op.input_uses:
        collapse = use.value.producer
        if not isinstance(collapse, tensor.CollapseShape) or not collapse.src.has_one_use:
            continue
        joined = {x for x, group in zip(op.map_of(use).results, collapse.groups) if len(group) > 1}
        rw = Rewriter(op, op.location)
        if (
            joined <= batch
            and not rearranged(collapse.src)
            and (results := expand_at_one_of(op, [use], rw))
        ):
            rw.replace(op, results)
            return True
    return False


def _expansion_in_epilogue(op: Operation) -> tensor.ExpandShape | None:
    while not op.is_erased and len(op.results) == 1 and op.result.has_one_use:
        op = op.users[0]
        if isinstance(op, tensor.ExpandShape):
            computes = any(is_pointwise(x) and not rearranged(x.results[0]) for x in op.users)
            return op if computes else None
        if not is_pointwise(op):
            break
    return None


def _update_in_place(op: linalg.Structured) -> None:
    """generic(ins = matmul, outs = empty)  ->  generic(outs = matmul), right after the matmul"""
    result = op.results[0]
    users = set(result.users)
    user = users.pop() if len(users) == 1 else None
    if not isinstance(user, linalg.Structured) or not is_pointwise(user):
        return
    if user.parent is not op.parent or user.types != op.types:
        return
    if any(user.map_of(use) is not user.maps[-1] for use in result.uses):
        return
    inputs, (init,) = accesses_of(user)
    if init.value is not result and init.argument.is_used:
        return
    op.move_before(user)
    for access in inputs:
        if access.value is result:
            access.argument.replace_uses(init.argument)
    kept = [access for access in inputs if access.value is not result]
    init.value = result
    rw = Rewriter(user, user.location)
    rw.replace(user, assemble(rw, user, kept, [init], user.iterators).results)


def _bring_initialisation(op: linalg.Structured) -> None:
    """Gives `op` a fill of its own, just before it; a shared one would have to be copied."""
    use = op.init_uses[0]
    start = use.value.producer
    if not isinstance(start, linalg.Structured) or not is_pointwise(start):
        return
    is_cheap = start.body.terminator.previous is None and not start.reads(start.init_uses[0])
    if not is_cheap:
        return
    rw = Rewriter(op, start.location)
    empty = start.init_values[0].producer
    mapping: dict[Value, Value] = {}
    if isinstance(empty, tensor.Empty):
        rw.clone(empty, mapping)
    use.set(rw.clone(start, mapping).result)
    if not start.is_used:
        start.erase()
