"""Steps that store the operands of an op tile by tile."""

from __future__ import annotations

from pyopt.dialects import linalg, tensor
from pyopt.dialects.transform.extensions import packing
from pyopt.hints import Sequence
from pyopt.ir import DYNAMIC, CompileError, Operation
from pyopt.passes.transform.interpreter import (
    Interpreter,
    Lists,
    Silenceable,
    for_each,
    stands_for,
    steps,
)
from pyopt.passes.transform.sizes import shared_sizes
from pyopt.syntax.printer import diagnostic_text
from pyopt.transforms.linalg.generalize import as_generic
from pyopt.transforms.linalg.packing.blocking import Blocking, pack_contraction
from pyopt.transforms.linalg.packing.folding import into_empty, into_packing
from pyopt.transforms.linalg.packing.lowering import lower_pack, lower_unpack, single_tiles
from pyopt.transforms.linalg.packing.operands import pack, transpose_packed
from pyopt.transforms.refusals import Refusal, explain


@steps.on(packing.Pack)
def pack_one(step: packing.Pack, run: Interpreter) -> Lists:
    ops = run.ops(step.target)
    if not ops:
        return [[]]
    op, sizes = ops[0], shared_sizes(step, run, step.static_sizes, step.sizes)
    if len(ops) != 1 or not isinstance(op, linalg.Structured):
        raise Silenceable(step, f"requires target to map to exactly 1 LinalgOp (got {len(ops)})")
    if len(sizes) != op.num_loops:
        counts = f"({len(sizes)} vs {op.num_loops})"
        raise Silenceable(
            step, f"requires number of packed sizes match the number of loops {counts}"
        )
    with run.rw.located(op.location):
        packed = pack(op, run.rw, sizes)
    if isinstance(packed, Refusal):
        raise CompileError(step.location, "data tiling failed").advise(packed.reason)
    return [[packed]]


@steps.on(packing.PackGreedily)
@for_each()
def pack_greedily(step: packing.PackGreedily, run: Interpreter, op: Operation) -> object:
    """An op that cannot be packed is given back as it is."""
    if not isinstance(op, linalg.Structured):
        return []
    sizes = shared_sizes(step, run, step.static_sizes, step.sizes)
    packed = pack_contraction(op, run.rw, Blocking(sizes, step.multiples or (0, 0, 0), step.places))
    explain(op, "not packed", packed)
    return op if isinstance(packed, Refusal) else packed


def _packed_operand(step: Operation, relayout: Operation, op: Operation) -> int:
    """The operand of `op` that `relayout` packs, or whose result it unpacks."""
    if not isinstance(relayout, linalg.Relayout):
        raise Silenceable(step, "requires target to map to a linalg.pack or linalg.unpack")
    if not isinstance(op, linalg.Structured):
        raise Silenceable(step, "requires a LinalgOp target")
    if isinstance(relayout, linalg.Pack):
        if not relayout.results or relayout.result.users != [op]:
            raise Silenceable(step, "not a single use by the LinalgOp target")
        use = relayout.result.uses[0]
    elif relayout.source.producer is op:
        use = op.tied_init(relayout.source)
    else:
        raise Silenceable(step, "not produced by the LinalgOp target")
    packer = use.value.producer
    if not isinstance(packer, linalg.Pack) or not use.value.has_one_use:
        raise Silenceable(step, "could not find matching pack op")
    for user in op.results[use.index - op.num_inputs].uses if use in op.init_uses else ():
        unpack = user.op
        if not isinstance(unpack, linalg.UnPack) or len(unpack.tiles) != len(packer.tiles):
            raise Silenceable(step, "the packed result is not only unpacked").at(
                unpack, "used here"
            )
    return use.index


@steps.on(packing.PackTranspose)
def pack_transpose(step: packing.PackTranspose, run: Interpreter) -> Lists:
    relayouts, ops = run.ops(step.relayout), run.ops(step.target)
    if not relayouts:
        return [[], [], []]
    if len(relayouts) != 1 or len(ops) != 1:
        raise Silenceable(
            step,
            "requires target to map to exactly 1 packing op and 1 packed op "
            f"(got {len(relayouts)} and {len(ops)})",
        )
    (relayout,), (op,) = relayouts, ops
    index = _packed_operand(step, relayout, op)
    assert isinstance(relayout, linalg.Relayout) and isinstance(op, linalg.Structured)
    outer = _order(step, "outer_perm", step.outer_perm, relayout.plain_type.rank, relayout)
    inner = _order(step, "inner_perm", step.inner_perm, len(relayout.tiles), relayout)
    with run.rw.before(op), run.rw.located(op.location):
        generic = as_generic(op)
        run.rw.replace(op, generic)
        packer, unpacks = transpose_packed(generic, run.rw, index, outer, inner)
    return [[generic], [packer], unpacks]


def _order(
    step: Operation, name: str, given: Sequence[int], count: int, op: Operation
) -> Sequence[int]:
    if len(given) not in (0, count):
        raise Silenceable(step, f"invalid {name}: {diagnostic_text(op)}")
    return given or list(range(count))


def _by_kind(ops: list[Operation], *kinds: type[Operation]) -> tuple[list[Operation], ...]:
    return tuple([[op for op in ops if isinstance(op, kind)] for kind in kinds])


@steps.on(packing.LowerPack)
@for_each(linalg.Pack)
def lower_packing(step: packing.LowerPack, run: Interpreter, op: linalg.Pack) -> object:
    is_static = DYNAMIC not in op.static_inner_tiles
    ops = lower_pack(op, run.rw, step.by_slices) if is_static else Refusal("a tile is dynamic")
    if isinstance(ops, Refusal):
        raise Silenceable(op, "cannot lower to pad + expand + transpose").advise(ops.reason)
    return _by_kind(ops, tensor.Pad, tensor.ExpandShape, linalg.Transpose)


@steps.on(packing.LowerUnPack)
@for_each(linalg.UnPack)
def lower_unpacking(step: packing.LowerUnPack, run: Interpreter, op: linalg.UnPack) -> object:
    ops = lower_unpack(op, run.rw, step.by_slices)
    if isinstance(ops, Refusal):
        return ops
    return _by_kind(ops, tensor.Empty, linalg.Transpose, tensor.CollapseShape, tensor.ExtractSlice)


stands_for(packing.DecomposePackUnPack, single_tiles)
stands_for(packing.FoldIntoPack, into_packing)
stands_for(packing.FoldIntoEmpty, into_empty)
