"""--linalg-vectorize-loops: chooses the loop that becomes a vector, its length, and the tiles."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import arith, linalg, memref
from pyopt.interfaces.mixed import Mixed
from pyopt.ir import BF16, DYNAMIC, F16, F32, I64, INDEX, Operation, Type, Value
from pyopt.passes.optimize.lanewise import LANE_TYPES, has_vector_form
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.emitter import Emitter, Number, ceil_div
from pyopt.transforms.linalg.loops import to_loops
from pyopt.transforms.linalg.nests import independent_loops, merge_loops, why_not_plain
from pyopt.transforms.linalg.vectorize.body import expand_applies
from pyopt.transforms.linalg.vectorize.searches import Search, is_search
from pyopt.transforms.linalg.vectorize.sweeps import Sweep
from pyopt.transforms.refusals import Refusal, remark
from pyopt.transforms.tiling.loops import tile_with_for, tile_with_forall

_SHORTEST = 4  # of the loops that are worth a vector
_TILE = 8  # the rows that a transpose has open; more would evict each other from an 8-way cache
_REGISTERS = 4  # in the main loop, so that the CPU has independent ops to overlap
_LONG_SEARCH = 512  # in a shorter row, too many vectors have a new best
_SHARE_MULTIPLE = 64  # keeps threads out of each other's cache lines


class VectorizeLoops(TargetedPass, name="linalg-vectorize-loops"):
    """Turn elementwise ops and reductions into vector loops."""

    def run(self, op: Operation) -> None:
        aliases = Aliases(distinct_arguments=True)
        for nest in [each for each in op.find(linalg.Structured) if each.is_on_buffers]:
            if not (reason := why_not_plain(nest, aliases, may_look_up=True)):
                nest = merge_loops(nest, Rewriter(nest))
                reason = self._vectorize(nest)
            if reason:
                remark(nest, f"not vectorised: {reason}")

    def _vectorize(self, op: linalg.Structured) -> str | None:
        if not op.num_loops:
            to_loops(op, Rewriter(op))
            return None
        expand_applies(op, Rewriter(op))
        sizes = enumerate(op.static_loop_sizes)
        sweeps = [Sweep(op, loop) for loop, size in sizes if size == DYNAMIC or size >= _SHORTEST]
        sweeps = [Search(op, x.loop) if is_search(x) else x for x in sweeps]
        sweeps.sort(key=lambda sweep: (sweep.reads_apart, -sweep.loop))
        obstacles = [x.obstacle(self.target.is_scalable) or _lacking_form(x) for x in sweeps]
        if None not in obstacles:
            return next(iter(obstacles), None)
        best, *others = [sweep for sweep, obstacle in zip(sweeps, obstacles) if not obstacle]
        if isinstance(best, Search) and others:
            e = Emitter(Rewriter(op, op.location))
            e.branch(
                e.less(e.number(linalg.loop_sizes(e.b, op)[best.loop]), _LONG_SEARCH),
                lambda: self._write(others[0], e.b.clone(op)),
                lambda: self._write(best, e.b.clone(op)),
            )
            op.erase()
        else:
            self._write(best, op)
        return None

    def _write(self, sweep: Sweep, op: linalg.Structured) -> None:
        """Replaces `op`, which is that of `sweep` or a copy."""
        widest, vector = _widest(sweep), self.target.vector
        lanes = self.target.lanes(widest) * (1 if sweep.reads_apart else _REGISTERS)
        tile = self._tiled(Sweep(op, sweep.loop), widest)
        is_parallel = self.threads_for(tile) > 1
        type(sweep)(tile, sweep.loop).write(vector(widest, lanes), vector(widest), is_parallel)

    def _tiled(self, sweep: Sweep, widest: Type) -> linalg.Structured:
        """Tiles the op if it transposes, or if threads need shares of the vector's own loop."""
        op, loop, rw = sweep.op, sweep.loop, Rewriter(sweep.op)
        e, threads, known = Emitter(rw), self.threads_for(op), op.static_loop_sizes
        others = [each for each in independent_loops(op) if each != loop]
        across = next((x.loops[-1] for x in sweep.gathered if x.loops[-1] != loop), None)
        is_narrow = threads > 1 and all(0 <= known[other] < threads for other in others)
        if loop not in independent_loops(op) or (across is None and not is_narrow):
            return op
        if across is None:
            length = e.number(linalg.loop_sizes(rw, op)[loop])
            side = e.max(ceil_div(length, threads * _SHARE_MULTIPLE), 1) * _SHARE_MULTIPLE
        else:
            side = e.lanes(self.target.vector(widest, max(self.target.lanes(widest), _TILE)))
        blocks = {other: _TILE if other == across else 1 for other in others} | {loop: side}
        sizes = [_tile_size(blocks.get(each, 0), size) for each, size in enumerate(known)]
        order = sorted(range(op.num_loops), key=lambda each: each == loop)
        nest = (tile_with_forall if threads > 1 else tile_with_for)(op, sizes, rw, order=order)
        assert not isinstance(nest, Refusal)
        (tile,) = nest.tiled.ops
        assert isinstance(tile, linalg.Structured)
        expand_applies(tile, rw)
        return tile


def _tile_size(block: Number, size: int) -> Mixed:
    """0 where one block is the whole loop."""
    if not isinstance(block, int):
        return block.value
    return 0 if 0 <= size <= block else block


def _lacking_form(sweep: Sweep) -> str | None:
    for value in [*(x.argument for x in sweep.streams), *(x.result for x in sweep.lookups)]:
        if value.type not in LANE_TYPES:
            return f"it has elements of type {value.type}"
    for op in sweep.varying.ops:
        if not isinstance(op, linalg.Index | memref.Load) and not has_vector_form(op):
            return f"'{op.name}' has no vector form"
    return None


def _widest(sweep: Sweep) -> Type:
    """The type that takes the most registers."""
    types = [x.type for x in sweep.varying.values if not _only_subscripts(x)]
    wider: dict[Type, Type] = {INDEX: I64, F16: F32, BF16: F32}
    return max([wider.get(type, type) for type in types], key=lambda type: type.width)


def _only_subscripts(value: Value) -> bool:
    """Whether `value` is only looked up with, perhaps after an offset is added."""
    users = [x for y in value.users for x in (y.users if isinstance(y, arith.AddI) else [y])]
    return bool(users) and all(isinstance(user, memref.Load) for user in users)
