"""What a function must be like for its buffers to be freed automatically."""

from __future__ import annotations

from pyopt.analysis.aliases import buffers_among
from pyopt.analysis.graphs import blocks_in_loops
from pyopt.dialects import bufferization, cf
from pyopt.interfaces.branches import Branch
from pyopt.interfaces.functions import Call
from pyopt.interfaces.regions import RegionBranch, RegionExit
from pyopt.ir import ALLOCATE, FREE, NO_TERMINATOR, RETURN_LIKE, TERMINATOR, Operation
from pyopt.ir.effects import own_effects


def check_loops(function: Operation) -> None:
    if blocks_in_loops(function):
        raise function.plain_error("Only structured control-flow loops are supported.")


def check_op(op: Operation) -> None:
    problem = _buffer_problem(op)
    if problem is None and len(op.successors) > 1 and not isinstance(op, cf.CondBranch):
        problem = "BranchOpInterface operations with multiple successors are not supported yet"
    if problem is not None:
        raise op.plain_error(problem)


def _buffer_problem(op: Operation) -> str | None:
    effects = own_effects(op)
    inputs = [argument for region in op.regions for argument in region.arguments]
    if effects is None:
        if isinstance(op, bufferization.Dealloc):
            return "No deallocation operations must be present when running this pass!"
        if not isinstance(op, Call):
            return "ops with unknown memory side effects are not supported"
    elif not buffers_among([*op.operands, *op.results, *inputs]) and not any(
        effect.kind & (ALLOCATE | FREE) for effect in effects
    ):
        return None
    if (len(op.regions) > 1 or (op.regions and op.results)) and not isinstance(op, RegionBranch):
        return "All operations with attached regions need to implement the RegionBranchOpInterface."
    if op.has_trait(NO_TERMINATOR):
        return "NoTerminator trait is not supported"
    if op.has_trait(TERMINATOR):
        if isinstance(op, Branch) == (op.has_trait(RETURN_LIKE) or isinstance(op, RegionExit)):
            return (
                "Terminators must implement either BranchOpInterface or "
                "RegionBranchTerminatorOpInterface (but not both)!"
            )
        if len(op.successors) > 1 and not isinstance(op, cf.CondBranch):
            return "Terminators with more than one successor are not supported!"
    return None
