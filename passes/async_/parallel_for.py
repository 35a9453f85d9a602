"""--async-parallel-for. The iterations are numbered in row-major order, and cut into blocks."""

from __future__ import annotations

from math import prod

from pyopt.analysis.bounds import Bounds
from pyopt.builtin import Module
from pyopt.dialects import arith, async_, scf
from pyopt.hints import Callable
from pyopt.ir import F32, I32, INDEX, WRITE, Operation, Value
from pyopt.ir.effects import all_effects
from pyopt.passes.async_.blocks import Blocks, signed_ceil, unwatched
from pyopt.passes.async_.outlining import sink_constants
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder, PatternSet, Replacement, Rewriter, apply_greedily

_MOST_UNROLLED = 512
# Blocks for each worker, above so many workers. With few, small blocks even out the load.
_BLOCKS_PER_WORKER = {0: 8.0, 4: 4.0, 8: 2.0, 16: 1.0, 32: 0.8, 64: 0.6}


class AsyncParallelFor(Pass, name="async-parallel-for"):
    """Turn scf.parallel without reductions into tasks."""

    anchor = "builtin.module"
    display_name = "AsyncParallelForPass"
    async_dispatch: bool = option(default=True, help="Let tasks start each other, by halving.")
    num_workers: int = option(default=8, help="How many threads to plan for; -1 asks the runtime.")
    min_task_size: int = option(default=1000, help="The fewest iterations worth a task.")

    def run(self, op: Operation) -> None:
        # Asked first, since the bounds of an inner loop become arguments when the outer one moves.
        self._ordered = {each for loop in op.find(scf.Parallel) for each in _ordered_in(loop)}
        splits = PatternSet()
        splits.add(scf.Parallel, self._split)
        apply_greedily(op, splits)

    def _split(self, loop: scf.Parallel, rw: Rewriter) -> Replacement:
        if loop.results:
            return None
        least = arith.index(rw, self.min_task_size)
        sink_constants(loop.region, rw)
        counts = [
            _trip_count(rw, *bounds, variable in self._ordered)
            for variable, bounds in zip(loop.induction_variables, loop.bounds)
        ]
        total = counts[0]
        for count in counts[1:]:
            total = rw.emit(arith.MulI(total, count))
        is_empty = rw.emit(arith.CmpI("eq", total, arith.index(rw, 0)))
        module = loop.enclosing(Module)
        assert module is not None
        blocks = Blocks(loop, counts, module, rw)
        _choose(rw, is_empty, lambda b: None, lambda b: self._plan(b, blocks, total, least))
        for copy in blocks.copies:
            self._ordered.update([new for old, new in copy.items() if old in self._ordered])
        return []

    def _most_blocks(self, b: Builder) -> Value:
        if self.num_workers >= 0:
            workers = arith.index(b, self.num_workers)
        else:
            workers = b.emit(async_.RuntimeNumWorkerThreads())
        factor = arith.constant(b, _BLOCKS_PER_WORKER[0], F32)
        for limit, blocks in list(_BLOCKS_PER_WORKER.items())[1:]:
            is_above = b.emit(arith.CmpI("sgt", workers, arith.index(b, limit)))
            factor = b.emit(arith.Select(is_above, arith.constant(b, blocks, F32), factor))
        real = b.emit(arith.SIToFP(b.emit(arith.IndexCast(workers, type=I32)), type=F32))
        whole = b.emit(arith.FPToSI(b.emit(arith.MulF(factor, real)), type=I32))
        most = b.emit(arith.IndexCast(whole, type=INDEX))
        return b.emit(arith.MaxSI(arith.index(b, 1), most))

    def _plan(self, b: Builder, blocks: Blocks, total: Value, least: Value) -> None:
        loop = blocks.loop
        even = signed_ceil(b, total, self._most_blocks(b))
        size = b.emit(arith.MinSI(total, b.emit(arith.MaxSI(even, least))))
        number = signed_ceil(b, total, size)
        start = blocks.start_by_halving if self.async_dispatch else blocks.start_in_turn

        known = [count.const if isinstance(count.const, int) else 0 for count in blocks.counts]
        rows = [prod(known[depth:]) for depth in range(1, len(known))]
        rows = [row for row in rows if 0 < row <= _MOST_UNROLLED]
        if not rows:
            start(b, blocks.worker(0), size, number)
            return

        def start_whole_rows(b: Builder) -> None:
            worker, row = blocks.worker(len(rows)), arith.index(b, rows[0])
            larger = b.emit(arith.MulI(signed_ceil(b, size, row), row))
            # MLIR keeps the number of the smaller blocks, so the last ones run some rows again.
            may_repeat = rows[0] == 1 or _is_idempotent(loop)
            start(b, worker, larger, number if may_repeat else signed_ceil(b, total, larger))

        holds_a_row = b.emit(arith.CmpI("sge", size, arith.index(b, rows[0])))
        _choose(
            b, holds_a_row, start_whole_rows, lambda b: start(b, blocks.worker(0), size, number)
        )


def _ordered_in(loop: scf.Parallel) -> list[Value]:
    """The variables whose range is known not to end before it starts."""
    known = Bounds(at=loop)
    ranges = zip(loop.induction_variables, loop.lower_bound, loop.upper_bound)
    return [each for each, start, stop in ranges if known.proves(known[stop] - known[start])]


def _trip_count(rw: Rewriter, start: Value, stop: Value, step: Value, is_ordered: bool) -> Value:
    """MLIR lets it be negative, and may then run iterations."""
    count = rw.fold(arith.CeilDivSI(rw.fold(arith.SubI(stop, start)), step))
    if isinstance(count.const, int):
        return count if count.const >= 0 else arith.index(rw, 0)
    return count if is_ordered else rw.emit(arith.MaxSI(count, arith.index(rw, 0)))


def _is_idempotent(loop: scf.Parallel) -> bool:
    """Whether the loop only writes, so that no iteration can tell that it has run before."""
    effects = all_effects(loop)
    return effects is not None and all(e.kind == WRITE and e.value is not None for e in effects)


def _choose(b: Builder, condition: Value, *branches: Callable[[Builder], None]) -> None:
    choice = b.insert(scf.If(condition, types=[]))
    choice.add_else()
    for region, build in zip(choice.regions, branches):
        build(unwatched(region.entry, choice.location))
