"""Gives runs of ops their buffers, and fills and empties those."""

from __future__ import annotations

from functools import partial
from math import prod

from pyopt.analysis.aliases import Aliases
from pyopt.dialects import affine, arith, memref
from pyopt.dialects.affine.analysis.polyhedra import within_limit
from pyopt.dialects.affine.operands import fully_composed
from pyopt.hints import Sequence
from pyopt.ir import I32, AffineExpr, AffineMap, Block, Operation, Value
from pyopt.ir.affine import AffineConstant
from pyopt.rewrite import Builder, apply_to_ops, patterns
from pyopt.transforms.affine import nests
from pyopt.transforms.affine.copying import transfers
from pyopt.transforms.affine.copying.plans import Copy, plan_transfers
from pyopt.transforms.affine.copying.safety import Coverage, interference, is_ready
from pyopt.transforms.affine.working_set import element_bytes
from pyopt.transforms.refusals import Refusal, explain

_REFUSAL = "not copied"
_TOO_HARD = Refusal("its accesses are too complex to analyse")


class _Buffer:
    """The memory for a box of `sizes` from `starts` on, once it has been allocated."""

    def __init__(self, starts: list[AffineExpr], sizes: list[int], is_covered: bool) -> None:
        self.starts = starts
        self.sizes = sizes
        self.is_covered = is_covered
        """Whether the stores write all that is copied back, so that it need not be filled."""
        self.value: Value | None = None


class Stager:
    """Copies by loops or, given a `tag_space`, by DMA. Constants go to the start of `entry`.

    As in MLIR, some of the constants and affine.apply ops that it makes are never used.
    """

    def __init__(
        self,
        entry: Block,
        aliases: Aliases,
        slow_space: int,
        fast_space: int,
        tag_space: int | None,
    ) -> None:
        self.entry = entry
        self.aliases = aliases
        self.slow_space = slow_space
        self.fast_space = fast_space
        self.tag_space = tag_space
        self.nests: dict[Operation, None] = {}
        """The loops that it has made to copy."""

    def stage(self, ops: Sequence[Operation]) -> int | Refusal:
        """Makes a run of ops access buffers where it can. Returns how many bytes those take."""
        plan = plan_transfers(list(ops), self.slow_space)
        if isinstance(plan, Refusal):
            return plan
        buffers: dict[Copy, _Buffer | None] = {}
        for copy, access in plan:
            if copy not in buffers:
                outcome = within_limit(partial(self._buffer_for, copy), _TOO_HARD)
                explain(access, _REFUSAL, outcome)
                buffers[copy] = None if isinstance(outcome, Refusal) else outcome
        is_whole = True
        for copy, access in plan:
            buffer, is_back = buffers[copy], isinstance(access, affine.Store)
            if buffer is None or 0 in buffer.sizes:
                arith.index(Builder(self.entry.first, access.location), 0)
                is_whole &= buffer is not None
                continue
            if is_back and buffer.value is None and not buffer.is_covered:
                self._transfer(copy, buffer, access, is_back=False)
            is_whole &= self._transfer(copy, buffer, access, is_back)
        types = [each.value.type for each in buffers.values() if each and each.value and is_whole]
        return sum(prod(type.shape) * (element_bytes(type.element_type) or 0) for type in types)

    def tidy(self) -> None:
        """Removes the copying loops that run once, and simplifies the accesses in them."""
        accesses: list[Operation] = []
        for op in [op for nest in self.nests for op in nest.walk(post_order=True)]:
            if isinstance(op, affine.For):
                nests.promote_single_iteration(op)
            elif isinstance(op, affine.Access):
                accesses.append(op)
        apply_to_ops(accesses, patterns.own(affine.Load, affine.Store), "new")

    def _buffer_for(self, copy: Copy) -> _Buffer | Refusal:
        type, region = copy.memref.memref_type, copy.region
        if not type.has_identity_layout or not type.rank:
            return Refusal("the memref has a layout, or no dimensions")
        box, bounds = region.box(), [region.bounds(dim) for dim in range(type.rank)]
        if box is None or not all(map.results for pair in bounds for map in pair):
            return Refusal("no box of a constant size is known to hold what is accessed")
        starts, sizes = box
        if self.tag_space is not None:
            if transfers.strides_for(type.shape, sizes) is None:
                return Refusal("the stride of a transfer is not known")
            count = len(region.parameters)
            ends = [(start, start + size) for start, size in zip(starts, sizes)]
            bounds = [(AffineMap(count, 0, [a]), AffineMap(count, 0, [b])) for a, b in ends]
        if not interference(copy, span := copy.highest_span(), self.aliases):
            copy.span = span
        elif refusal := interference(copy, copy.ops, self.aliases):
            return refusal
        coverage = Coverage(copy, bounds)
        if not coverage.stays_inside():
            return Refusal("the copy could go beyond the memref")
        is_covered = coverage.overwrites_all()
        is_filled = not is_covered or any(isinstance(op, affine.Load) for op in copy.users)
        if is_filled and not is_ready(copy.memref, copy.span):
            return Refusal("the memref is not yet defined where it would be copied")
        return _Buffer(starts, sizes, is_covered)

    def _transfer(self, copy: Copy, buffer: _Buffer, access: Operation, is_back: bool) -> bool:
        """Inserts a transfer before or after the span. Returns whether that was possible."""
        location, parameters = access.location, copy.region.parameters
        zero = arith.index(Builder(self.entry.first, location), 0)
        top, before = Builder(self.entry.first, location), Builder(copy.span[0], location)
        after = Builder(copy.span[-1].next, location)
        b = after if is_back else before
        origin = [
            (arith.index(top, start.value) if start.value else zero)
            if isinstance(start, AffineConstant)
            else b.emit(affine.Apply(AffineMap(len(parameters), 0, [start]), parameters))
            for start in buffer.starts
        ]
        is_new, element = buffer.value is None, copy.memref.type.element_type
        buffer.value = buffer.value or transfers.allocate(
            before, buffer.sizes, element, self.fast_space
        )
        counts = [arith.index(top, prod(buffer.sizes))]
        if self.tag_space is None:
            self.nests[transfers.copy_elements(b, copy, buffer.value, buffer.starts, is_back)] = (
                None
            )
        else:
            strides = transfers.strides_for(copy.region.shape, buffer.sizes) or []
            if len(strides) > 1:
                explain(access, _REFUSAL, Refusal("a transfer can have only one stride"))
                return False
            counts += [arith.index(top, number) for stride in strides for number in stride]
            rank, tag = len(origin), transfers.allocate(before, [1], I32, self.tag_space)
            slow = affine.Place(copy.memref, *fully_composed(AffineMap.identity(rank), origin))
            fast = affine.Place(buffer.value, AffineMap.identity(rank), [zero] * rank)
            signal = affine.Place(tag, AffineMap.identity(1), [zero])
            b.insert(
                affine.DmaStart.of([*((fast, slow) if is_back else (slow, fast)), signal], counts)
            )
            b.insert(affine.DmaWait.of([signal], counts[:1]))
            after.insert(memref.Dealloc(tag))
        if is_new:
            after.insert(memref.Dealloc(buffer.value))
            copy.redirect(buffer.value, buffer.starts)
        return True
