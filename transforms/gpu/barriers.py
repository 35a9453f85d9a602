"""Erasing the barriers that separate no two accesses."""

from __future__ import annotations

from pyopt.analysis.aliases import Aliases, function_of
from pyopt.dialects import gpu, memref, scf
from pyopt.interfaces.views import viewed_buffer
from pyopt.ir import ALLOCATE, FREE, READ, WRITE, Operation, Value
from pyopt.ir.effects import Effect, own_effects
from pyopt.rewrite import PatternSet, Replacement, Rewriter

barrier_elimination = PatternSet()

_ANYTHING = Effect(WRITE)
_BOUNDARY = "__parallel_region_boundary_for_test"  # with which MLIR takes any op for a kernel


@barrier_elimination.on(gpu.Barrier)
def erase_needless_barrier(op: gpu.Barrier, rw: Rewriter) -> Replacement:
    aliases, later = Aliases(distinct_arguments=False), _effects_beside(op, forward=True)
    for first in _effects_beside(op, forward=False):
        for second in later:
            kinds = first.kind | second.kind
            is_harmless = kinds == READ or kinds & ALLOCATE or first.kind == FREE
            if not is_harmless and _may_overlap(aliases, first.value, second.value):
                return None
    return []


def _may_overlap(aliases: Aliases, first: Value | None, second: Value | None) -> bool:
    """MLIR tells two arguments apart only if both are marked."""
    marks = [
        "llvm.noalias" in function.argument_attrs()[base.index]
        for base in map(viewed_buffer, filter(None, (first, second)))
        if (function := function_of(base))
    ]
    return (len(marks) == 2 and not all(marks)) or aliases.may_alias(first, second)


def _effects_in(root: Operation) -> list[Effect]:
    each = [own_effects(op) for op in root.walk() if not isinstance(op, gpu.Barrier)]
    return [effect for effects in each for effect in ([_ANYTHING] if effects is None else effects)]


def _scan(op: Operation | None, forward: bool, found: list[Effect]) -> bool:
    """Collects effects from `op` on, and tells whether a barrier ended that."""
    while op is not None and not isinstance(op, gpu.Barrier):
        found += _effects_in(op)
        op = op.next if forward else op.previous
    return op is not None


def _effects_beside(op: Operation, forward: bool) -> list[Effect]:
    """What a thread may do between `op` and the barrier after it, or the one before it."""
    found: list[Effect] = []
    while not _scan(op.next if forward else op.previous, forward, found):
        block, op = op.block, op.block.region.op
        if not block.region.has_one_block:
            return [_ANYTHING]
        is_kernel = isinstance(op, gpu.Launch) or op.attr(gpu.KERNEL) is not None
        if is_kernel or op.attr(_BOUNDARY) is not None:
            break
        if isinstance(op, scf.For):
            _scan(block.first if forward else block.last, forward, found)
        elif not isinstance(op, scf.If | memref.AllocaScope):
            found += _effects_in(op)  # of a function, anything: so it is with its callers
        if op.parent_op is None or _ANYTHING in found:
            break
    return found
