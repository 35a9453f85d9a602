"""--async-parallel-for. The iterations are numbered in row-major order, and cut into blocks."""

from __future__ import annotations

from math import prod

from pyopt.builtin import Module
from pyopt.dialects import arith, async_, scf
from pyopt.hints import Callable
from pyopt.ir import F32, I32, INDEX, WRITE, Operation, Value
from pyopt.ir.effects import all_effects
from pyopt.passes.async_.blocks import Blocks, index, signed_ceil
from pyopt.passes.async_.outlining import sink_constants
from pyopt.pipeline import Pass, option
from pyopt.rewrite import PatternSet, Replacement, Rewriter, apply_greedily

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
        splits = PatternSet()
        splits.add(scf.Parallel, self._split)
        apply_greedily(op, splits)

    def _split(self, loop: scf.Parallel, rw: Rewriter) -> Replacement:
        if loop.results:
            return None
        least = index(rw, self.min_task_size)
        sink_constants(loop.region, rw)
        counts = [
            _trip_count(rw, *each) for each in zip(loop.lower_bound, loop.upper_bound, loop.step)
        ]
        total = counts[0]
        for count in counts[1:]:
            total = rw.emit(arith.MulI(total, count))
        is_empty = rw.emit(arith.CmpI("eq", total, index(rw, 0)))
        _choose(rw, is_empty, lambda: None, lambda: self._plan(loop, counts, total, least, rw))
        return []

    def _most_blocks(self, rw: Rewriter) -> Value:
        if self.num_workers >= 0:
            workers = index(rw, self.num_workers)
        else:
            workers = rw.emit(async_.RuntimeNumWorkerThreads())
        factor = arith.constant(rw, _BLOCKS_PER_WORKER[0], F32)
        for limit, blocks in list(_BLOCKS_PER_WORKER.items())[1:]:
            is_above = rw.emit(arith.CmpI("sgt", workers, index(rw, limit)))
            factor = rw.emit(arith.Select(is_above, arith.constant(rw, blocks, F32), factor))
        real = rw.emit(arith.SIToFP(rw.emit(arith.IndexCast(workers, type=I32)), type=F32))
        whole = rw.emit(arith.FPToSI(rw.emit(arith.MulF(factor, real)), type=I32))
        most = rw.emit(arith.IndexCast(whole, type=INDEX))
        return rw.emit(arith.MaxSI(index(rw, 1), most))

    def _plan(
        self, loop: scf.Parallel, counts: list[Value], total: Value, least: Value, rw: Rewriter
    ) -> None:
        even = signed_ceil(rw, total, self._most_blocks(rw))
        size = rw.emit(arith.MinSI(total, rw.emit(arith.MaxSI(even, least))))
        number = signed_ceil(rw, total, size)
        module = loop.enclosing(Module)
        assert module is not None
        blocks = Blocks(loop, counts, module, rw)
        start = blocks.start_by_halving if self.async_dispatch else blocks.start_in_turn

        known = [count.const if isinstance(count.const, int) else 0 for count in counts]
        rows = [prod(known[depth:]) for depth in range(1, len(known))]
        rows = [row for row in rows if 0 < row <= _MOST_UNROLLED]
        if not rows:
            start(blocks.worker(0), size, number)
            return

        def start_whole_rows() -> None:
            worker, row = blocks.worker(len(rows)), index(rw, rows[0])
            larger = rw.emit(arith.MulI(signed_ceil(rw, size, row), row))
            # MLIR keeps the number of the smaller blocks, so the last ones run some rows again.
            may_repeat = rows[0] == 1 or _is_idempotent(loop)
            start(worker, larger, number if may_repeat else signed_ceil(rw, total, larger))

        holds_a_row = rw.emit(arith.CmpI("sge", size, index(rw, rows[0])))
        _choose(rw, holds_a_row, start_whole_rows, lambda: start(blocks.worker(0), size, number))


def _trip_count(rw: Rewriter, start: Value, stop: Value, step: Value) -> Value:
    """MLIR lets it be negative, and may then run an iteration. One from 0 is taken as a size."""
    count = rw.fold(arith.CeilDivSI(rw.fold(arith.SubI(stop, start)), step))
    if isinstance(count.const, int):
        return count if count.const >= 0 else index(rw, 0)
    return count if start.const == 0 else rw.emit(arith.MaxSI(count, index(rw, 0)))


def _is_idempotent(loop: scf.Parallel) -> bool:
    """Whether the loop only writes, so that no iteration can tell that it has run before."""
    effects = all_effects(loop)
    return effects is not None and all(e.kind == WRITE and e.value is not None for e in effects)


def _choose(rw: Rewriter, condition: Value, *branches: Callable[[], None]) -> None:
    choice = rw.insert(scf.If(condition, types=[]))
    choice.add_else()
    for region, build in zip(choice.regions, branches):
        with rw.at_start(region.entry):
            build()
