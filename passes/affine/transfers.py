"""--affine-data-copy-generate and --affine-pipeline-data-transfer."""

from __future__ import annotations

from pyopt.dialects import affine, arith
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import Block, Operation
from pyopt.passes.affine.base import LoopPass
from pyopt.pipeline import option
from pyopt.rewrite import Builder
from pyopt.transforms.affine.pipelining import pipeline_transfers
from pyopt.transforms.affine.working_set import working_set_bytes
from pyopt.transforms.refusals import Refusal, explain

if TYPE_CHECKING:
    from pyopt.transforms.affine.copying.staging import Stager

_UNLIMITED = 2**64 - 1


class DataCopyGenerate(LoopPass, name="affine-data-copy-generate"):
    """Copy what each nest accesses into buffers in a faster memory, and back."""

    anchor = "func.func"
    display_name = "AffineDataCopyGeneration"
    fast_mem_capacity: int = option(
        default=_UNLIMITED, minimum=0, help="Copy inside the loops that access more KiB than this."
    )
    fast_mem_space: int = option(default=1, minimum=0, help="The memory space of the buffers.")
    generate_dma: bool = option(default=False, help="Copy by DMA, not by loops.")
    min_dma_transfer: int = option(default=1024, help="Has no effect on the result.")
    skip_non_unit_stride_loops: bool = option(
        default=False, help="Copy inside the loops whose step is not 1, whatever they access."
    )
    slow_mem_space: int = option(default=0, minimum=0, help="The memory space to copy from.")
    tag_mem_space: int = option(default=0, minimum=0, help="The memory space of the tags of DMAs.")

    def transform(self, function: Operation) -> None:
        from pyopt.transforms.affine.copying.staging import Stager  # This loads isl.

        blocks = function.regions[0].blocks
        if not blocks:
            return
        arith.index(Builder(blocks[0].first, function.location), 0)  # as in MLIR, unused
        tag_space = self.tag_mem_space if self.generate_dma else None
        stager = Stager(
            blocks[0], self.aliases, self.slow_mem_space, self.fast_mem_space, tag_space
        )
        for block in blocks:
            self._stage_block(block, stager)
        stager.tidy()

    def _stage_block(self, block: Block, stager: Stager) -> None:
        """Each loop is a run of its own, and so are the ops from an access up to the next loop."""
        run: list[Operation] = []
        for op in block.ops_without_terminator:
            if isinstance(op, affine.For):
                self._stage(run, stager)
                run = []
                if self._is_too_large(op):
                    self._stage_block(op.body, stager)
                else:
                    self._stage([op], stager)
            elif run or isinstance(op, affine.Load | affine.Store):
                run.append(op)
        self._stage(run, stager)

    def _stage(self, run: Sequence[Operation], stager: Stager) -> None:
        size = stager.stage(run) if run else 0
        if isinstance(size, Refusal):
            explain(run[0], "not copied", size)
        elif size > self.fast_mem_capacity * 1024 and (owner := run[0].parent_op):
            owner.warn(
                "total size of all copy buffers' for this block exceeds fast memory capacity"
            )

    def _is_too_large(self, loop: affine.For) -> bool:
        if self.skip_non_unit_stride_loops:
            return loop.step != 1
        is_limited = self.fast_mem_capacity != _UNLIMITED
        return is_limited and (working_set_bytes(loop) or 0) > self.fast_mem_capacity * 1024


class PipelineDataTransfer(LoopPass, name="affine-pipeline-data-transfer"):
    """Start each incoming DMA of a loop one iteration early, into a second buffer."""

    anchor = "func.func"
    display_name = "AffinePipelineDataTransfer"

    def transform(self, function: Operation) -> None:
        for loop in function.find(affine.For, post_order=True):
            if any(isinstance(op, affine.DmaStart) for op in loop.body.ops):
                explain(loop, "not pipelined", pipeline_transfers(loop, self.aliases))
