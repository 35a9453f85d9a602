"""--linalg-vectorize-loops: elementwise ops, rearrangements and reductions as loops over vectors."""

from __future__ import annotations

from contextlib import ExitStack

from pyopt.dialects import linalg, scf
from pyopt.ir import Operation, VectorType
from pyopt.passes.affine.analysis.aliases import Aliases
from pyopt.passes.optimize.emit import Index, Number, ceil_div, tentatively
from pyopt.passes.optimize.nests import Nest, is_plain_nest
from pyopt.passes.optimize.targets import TargetedPass
from pyopt.passes.optimize.widening import WideBody

_SHORTEST = 4  # of the loops that are worth a vector
_TILE = 32  # the side of a square that is read along one side and written along the other
_SHARE_MULTIPLE = 64  # keeps threads out of each other's cache lines


class VectorizeLoops(TargetedPass):
    """Turns structured ops on buffers into loops whose innermost takes a vector at a time."""

    def run(self, op: Operation) -> None:
        aliases = Aliases()
        for structured in op.find(linalg.Structured):
            if is_plain_nest(structured, aliases):
                with tentatively(structured) as e:
                    nest = Nest(e, structured)
                    if not nest.sizes:
                        nest.run_once()
                    elif body := self._best_body(nest):
                        self._write(body)
                    else:
                        continue
                    structured.erase()

    def _best_body(self, nest: Nest) -> WideBody | None:
        """Along the loop that gathers least; of several, the innermost."""
        bodies = [
            WideBody(nest, loop)
            for loop, size in reversed(nest.sizes.items())
            if not isinstance(size, int) or size >= _SHORTEST
        ]
        possible = [body for body in bodies if body.is_possible(self.target.is_scalable)]
        return min(possible, key=lambda body: len(body.gathered), default=None)

    def _write(self, body: WideBody) -> None:
        """Loops over blocks, the parallel ones first, then loops within a block, then vectors."""
        nest, e = body.nest, body.e
        is_shared = self.threads > 1 and nest.op.enclosing(scf.ParallelLoop) is None
        blocks = self._blocks(body, is_shared)
        parallel = [loop for loop in blocks if nest.is_parallel(loop)]
        position: dict[int, Number] = {body.loop: 0}
        with ExitStack() as loops:
            loops.enter_context(e.b.guard())
            if is_shared and parallel:
                sizes, steps = [nest.sizes[n] for n in parallel], [blocks[n] for n in parallel]
                zeros = [e.constant(0)] * len(parallel)
                shared = e.b.insert(scf.Parallel(zeros, e.values(sizes), e.values(steps)))
                e.b.at_start(shared.body)
                position |= {n: Index(e, i) for n, i in zip(parallel, shared.induction_variables)}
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
            body.sweep(position, lengths[body.loop], *self._shapes(body))

    def _blocks(self, body: WideBody, is_shared: bool) -> dict[int, Number]:
        """The step of each outer loop. The vector's loop is among them only if it is split."""
        nest = body.nest
        blocks: dict[int, Number] = {loop: 1 for loop in nest.sizes if loop != body.loop}
        across = next((stream.loops[-1] for stream in body.gathered), None)
        if across is not None and nest.is_parallel(body.loop):
            return blocks | {across: _TILE, body.loop: _TILE}
        others = [nest.sizes[loop] for loop in blocks if nest.is_parallel(loop)]
        is_enough = any(not isinstance(size, int) or size >= self.threads for size in others)
        if is_shared and not is_enough and nest.is_parallel(body.loop):
            multiples = ceil_div(nest.sizes[body.loop], self.threads * _SHARE_MULTIPLE)
            blocks[body.loop] = nest.e.max(multiples, 1) * _SHARE_MULTIPLE
        return blocks

    def _shapes(self, body: WideBody) -> list[VectorType]:
        """Several registers at a time, which hides the latency of each op, and then one."""
        target, element = self.target, body.widest
        registers = 4 if body.is_light else 1 if body.gathered else 2
        lanes = [target.lanes(element) * registers, target.lanes(element)]
        return [target.vector(element, count) for count in lanes]


def _divides(block: Number, size: Number) -> bool:
    return block == 1 or (isinstance(block, int) and isinstance(size, int) and size % block == 0)
