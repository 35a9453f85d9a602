"""Making a thread's function return at each barrier, and go on from there when called again."""

from __future__ import annotations

from pyopt.analysis.liveness import live_in
from pyopt.dialects import arith, cf, func, gpu, memref
from pyopt.ir import I64, INDEX, TERMINATOR, Block, Value
from pyopt.ir.effects import is_pure
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.gpu.emulation.collectives import IN_SUBGROUP
from pyopt.transforms.gpu.emulation.threads import Thread


def make_resumable(thread: Thread) -> None:
    """The function must have no loops or conditionals but branches. It then returns its stop."""
    function, rw = thread.function, Rewriter()
    barriers = sorted(function.find(gpu.Barrier), key=lambda op: op.attr(IN_SUBGROUP) is None)
    for op in barriers:
        if op.parent_op is not function:
            raise op.plain_error(f"threads cannot wait inside '{op.block.region.op.name}'")
    thread.stops = [op.location for op in barriers]
    thread.subgroup_stops = sum(op.attr(IN_SUBGROUP) is not None for op in barriers)
    entry = function.body.entry
    start = rw.split_block(entry, entry.first)
    _hoist_constant_work(function, entry)
    resumed = [rw.split_block(op.block, op.next) for op in barriers]
    for op, block in zip(barriers, resumed):
        op.block.append(cf.Branch(block))  # until it is known what lives across
    blocks = function.body.blocks[1:]
    values = [v for block in blocks for v in block.arguments]
    values += [v for block in blocks for op in block.ops for v in op.results]
    live = live_in(function, values)
    for value in dict.fromkeys([value for block in resumed for value in live[block]]):
        _keep_in_memory(thread, value)

    ends = [(last, len(barriers) + 1) for last in function.returns]
    for last, stop in ends + [(op.block.terminator, n) for n, op in enumerate(barriers, 1)]:
        rw.before(last)
        rw.replace(last, func.Return([arith.index(rw, stop)]))
    for op in barriers:
        op.erase()
    function.set_signature(function.argument_types, [INDEX])
    rw.at_end(entry)
    flag = rw.emit(arith.IndexCast(thread.e.value(thread.stop), type=I64))
    cases = cf.case_values(range(1, len(resumed) + 1), I64)
    rw.insert(cf.Switch(flag, start, (), cases, resumed, [()] * len(resumed)))


def _hoist_constant_work(function: func.Func, entry: Block) -> None:
    """What follows from the arguments alone is computed in each call, and need not be kept."""
    for op in function.body.ops:
        is_free = not op.regions and not op.has_trait(TERMINATOR) and is_pure(op)
        if is_free and all(value.block is entry for value in op.operands):
            entry.append(op)


def _keep_in_memory(thread: Thread, value: Value) -> None:
    if not value.type.is_memref_element():
        raise (value.producer or thread.function).plain_error(
            f"a value of type '{value.type}' cannot be kept while its thread waits"
        )
    slots, number = thread.add_slots(value.type), [thread.e.value(thread.number)]
    for use in value.uses:
        use.set(Builder(use.op).emit(memref.Load(slots, number)))
    b = Builder(location=value.location)
    b.after_value(value)
    b.insert(memref.Store(value, slots, number))
