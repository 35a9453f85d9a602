"""--linalg-vectorize-loops: elementwise ops, transposes and reductions as loops over vectors."""

from __future__ import annotations

from contextlib import ExitStack

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import linalg, memref
from pyopt.ir import Operation
from pyopt.ir.effects import is_effect_free, is_pure
from pyopt.passes.optimize.nests import Nest, is_check, is_plain_nest
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.passes.optimize.widening import WideBody
from pyopt.rewrite import Rewriter
from pyopt.transforms.building.emitter import Number, ceil_div, tentatively
from pyopt.transforms.linalg.loops import to_loops
from pyopt.transforms.refusals import Refusal, explain

_SHORTEST = 4  # of the loops that are worth a vector
_TILE = 8  # the rows that a transpose has open; more would evict each other from an 8-way cache
_REGISTERS = 4  # in the main loop, so that the CPU has independent ops to overlap
_SHARE_MULTIPLE = 64  # keeps threads out of each other's cache lines


class VectorizeLoops(TargetedPass, name="linalg-vectorize-loops"):
    """Turn elementwise ops and reductions into vector loops."""

    def run(self, op: Operation) -> None:
        aliases = Aliases(distinct_arguments=True)
        for structured in op.find(linalg.Structured):
            if structured.is_on_buffers:
                explain(structured, "not vectorised", self._vectorize(structured, aliases))

    def _vectorize(self, op: linalg.Structured, aliases: Aliases) -> Refusal | None:
        if not is_plain_nest(op, aliases, may_look_up=True):
            return Refusal(_why_not_plain(op))
        with tentatively(op) as e:
            nest = Nest(e, op)
            bodies = [
                WideBody(nest, loop)
                for loop, size in reversed(nest.sizes.items())
                if not isinstance(size, int) or size >= _SHORTEST
            ]
            bodies.sort(key=lambda body: body.reads_apart)  # of equals, the innermost
            obstacles = [body.obstacle(self.target.is_scalable) for body in bodies]
            if None in obstacles:
                self._write(bodies[obstacles.index(None)])
                op.erase()
            elif nest.sizes:
                return next((Refusal(reason) for reason in obstacles if reason), None)
            else:
                to_loops(op, Rewriter(op))  # which run once
        return None

    def _write(self, body: WideBody) -> None:
        """Loops over blocks, the parallel ones first, then loops within a block, then vectors."""
        nest, e = body.nest, body.e
        threads = self.threads_for(nest.op)
        blocks, is_shared = self._blocks(body, threads), threads > 1
        parallel = [loop for loop in blocks if nest.is_parallel(loop)]
        position: dict[int, Number] = {body.loop: 0}
        with ExitStack() as loops:
            if is_shared and parallel:
                grid = e.grid([(0, nest.sizes[loop], blocks[loop]) for loop in parallel])
                position |= zip(parallel, loops.enter_context(grid))
            for loop in sorted(blocks, key=lambda loop: loop not in parallel):
                if not (is_shared and loop in parallel):
                    position[loop] = loops.enter_context(e.loop(0, nest.sizes[loop], blocks[loop]))

            def length(loop: int) -> Number:
                size, block = nest.sizes[loop], blocks.get(loop)
                if block is None:
                    return size
                return block if _divides(block, size) else e.min(size - position[loop], block)

            lengths = {loop: length(loop) for loop in nest.sizes}
            for loop, block in blocks.items():
                if loop != body.loop and block != 1:
                    start = position[loop]
                    position[loop] = loops.enter_context(e.loop(start, start + lengths[loop]))
            lanes = self.target.lanes(body.widest) * (1 if body.reads_apart else _REGISTERS)
            narrow = self.target.vector(body.widest)
            wide = self.target.vector(body.widest, lanes)
            may_trap = not all(map(is_pure, body.uniform_ops))  # though the loop does not run
            for _ in e.when(not may_trap or e.less(0, lengths[body.loop])):
                body.sweep(position, lengths[body.loop], wide, narrow)

    def _blocks(self, body: WideBody, threads: int) -> dict[int, Number]:
        """The step of each outer loop. The vector's loop is among them only if it is split."""
        nest = body.nest
        blocks: dict[int, Number] = {loop: 1 for loop in nest.sizes if loop != body.loop}
        across = next((s.loops[-1] for s in body.gathered if s.loops[-1] != body.loop), None)
        if across is not None and nest.is_parallel(body.loop):
            lanes = max(self.target.lanes(body.widest), _TILE)
            side = nest.e.lanes(self.target.vector(body.widest, lanes))
            return blocks | {across: _TILE, body.loop: side}
        others = [nest.sizes[loop] for loop in blocks if nest.is_parallel(loop)]
        is_enough = any(not isinstance(size, int) or size >= threads for size in others)
        if threads > 1 and not is_enough and nest.is_parallel(body.loop):
            multiples = ceil_div(nest.sizes[body.loop], threads * _SHARE_MULTIPLE)
            blocks[body.loop] = nest.e.max(multiples, 1) * _SHARE_MULTIPLE
        return blocks


def _why_not_plain(op: linalg.Structured) -> str:
    for scalar in op.body.ops:
        if scalar.regions or not (
            is_effect_free(scalar) or is_check(scalar) or isinstance(scalar, memref.Load)
        ):
            return f"its body has '{scalar.name}'"
    for map in op.maps:
        if not map.drop_zero_results().is_projected_permutation():
            return f"no kernel takes the subscripts {map}"
    return "its operands may overlap, or are not strided"


def _divides(block: Number, size: Number) -> bool:
    return block == 1 or (isinstance(block, int) and isinstance(size, int) and size % block == 0)
