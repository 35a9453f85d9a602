"""--ownership-based-buffer-deallocation.

Every buffer has an `i1` that tells whether the current block owns it. A block ends in a
`bufferization.dealloc` of all that it may own, which retains what is still needed and yields the
new flags; these travel with the buffers through branches and out of regions. A function owns none
of its arguments, and hands over all of its results.
"""

from __future__ import annotations

from pyopt.analysis.aliases import buffers_among, effect_on, is_buffer
from pyopt.dialects import arith, bufferization, cf, func, memref, scf
from pyopt.dialects.bufferization.ops import MANUAL_DEALLOCATION
from pyopt.hints import Sequence
from pyopt.interfaces.functions import Call, Function
from pyopt.interfaces.regions import RegionBranch, forwarded_uses
from pyopt.ir import (
    ALLOCATE,
    FREE,
    I1,
    NO_TERMINATOR,
    TERMINATOR,
    BaseMemRefType,
    Block,
    CompileError,
    MemRefType,
    Operation,
    Region,
    SymbolTables,
    UnrankedMemRefType,
    Value,
)
from pyopt.ir.dominance import post_order_blocks
from pyopt.passes.bufferization.deallocation.liveness import Lifespans
from pyopt.passes.bufferization.deallocation.support import check_loops, check_op
from pyopt.passes.bufferization.tasks import left_to_tasks
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Builder


class OwnershipBasedBufferDeallocation(Pass, name="ownership-based-buffer-deallocation"):
    """End each block with a bufferization.dealloc of the buffers it owns."""

    display_name = "OwnershipBasedBufferDeallocationPass"
    private_function_dynamic_ownership: bool = option(
        default=False, help="Let private functions return buffers that they do not own."
    )

    def run(self, op: Operation) -> None:
        functions = [function for function in op.find(func.Func) if not function.is_declaration]
        flagged: set[Function] = set()
        if self.private_function_dynamic_ownership:
            flagged.update(function for function in functions if function.visibility == "private")
        symbols = SymbolTables()
        for function in functions:
            check_loops(function)
            deallocator = Deallocator(function, flagged, symbols)
            deallocator.unowned |= left_to_tasks(function)
            deallocator.free_in(function.body)
            if function in flagged:
                _add_flag_results(function)


def _add_flag_results(function: Function) -> None:
    types, attributes = function.result_types, function.result_attrs()
    count = sum(isinstance(type, BaseMemRefType) for type in types)
    function.set_signature(function.argument_types, [*types, *[I1] * count])
    function.set_result_attrs(attributes + [{}] * count)


class Deallocator:
    """Frees the buffers of one function. Those in `flagged` return flags after their results."""

    def __init__(self, function: Function, flagged: set[Function], symbols: SymbolTables) -> None:
        self.function = function
        self.flagged = flagged
        self.symbols = symbols
        lifespans = Lifespans(function, symbols)
        self.live_in, self.unowned = lifespans.live_in, lifespans.unowned
        self.flags: dict[Block, dict[Value, Value | None]] = {}  # None if no one value tells

    def free_in(self, region: Region) -> None:
        for block in reversed(post_order_blocks(region)):
            for op in block.ops:
                if op.regions and not isinstance(op, Function):
                    for nested in op.regions:
                        self.free_in(nested)
            if block.first is block.last and region.op.has_trait(NO_TERMINATOR):
                self.flags[block] = {}  # a wrapper, as of OpenMP's loops, has room for nothing else
            else:
                _BlockDeallocator(self, block).run()
        for block in region.blocks:
            if block not in self.flags:
                self._own_nothing(block.terminator)

    def _own_nothing(self, terminator: Operation) -> None:
        """Keeps an unreachable block in step with the blocks and results that have gained flags."""
        b = Builder(terminator)
        for index, successor in enumerate(terminator.successors):
            if successor in self.flags:
                passed = terminator.successor_operands(index)
                flags = [arith.constant(b, 0, I1) for _ in buffers_among(passed)]
                terminator.set_successor_operands(index, passed + flags)
        if not terminator.successors and self.takes_flags(terminator.block.region):
            buffers = buffers_among(terminator.operands)
            terminator.append_operands([arith.constant(b, 0, I1) for _ in buffers])

    def check(self, op: Operation) -> None:
        check_op(op)

    def is_lent(self, op: Operation, index: int) -> bool:
        """Whether a result of a call, or an operand of a return, passes without its ownership."""
        return False

    def takes_flags(self, region: Region) -> bool:
        """Whether flags accompany the buffers that leave `region`."""
        return isinstance(region.op, RegionBranch) or region.op in self.flagged


class _BlockDeallocator:
    """Tracks ownership through one block, and frees what the block owns at its end."""

    def __init__(self, shared: Deallocator, block: Block) -> None:
        self.shared = shared
        self.block = block
        self.flags = shared.flags.setdefault(block, {})
        self.held: list[Value] = []  # the buffers that the block may own
        self.b = Builder()

    def run(self) -> None:
        ops = self.block.ops
        self._enter()
        for op in ops:
            self.shared.check(op)
            self.b = Builder(op)
            self._track_effects(op)
            if isinstance(op, RegionBranch):
                self._track_regions(op)
            elif isinstance(op, Call):
                self._track_call(op)
            elif isinstance(op, cf.CondBranch):
                self._leave_either_way(op)
            elif op.successors:
                self._leave_along(op, 0, *self._held_bases())
            elif op.has_trait(TERMINATOR):
                self._leave_region(op)
            for result in buffers_among(op.results):
                if result not in self.flags:
                    self.flags[result] = self._inherited_flag(op)

    def _hold(self, buffer: Value, flag: Value | None) -> None:
        self.flags[buffer] = flag
        self.held.append(buffer)

    def _constant(self, owned: bool) -> Value:
        return arith.constant(self.b, int(owned), I1)

    def _leading_constant(self, owned: bool) -> Value:
        with self.b.at_start(self.block):
            return self._constant(owned)

    # What the block receives

    def _enter(self) -> None:
        block = self.block
        self.b.at_start(block)
        for buffer in self.shared.live_in[block]:
            self.b.located(buffer.location)
            if buffer.region is block.region:
                self._hold(buffer, self.shared.flags[buffer.block][buffer])
            else:
                self.flags[buffer] = self._constant(False)
        is_borrowed = block.is_entry and not isinstance(block.parent_op, RegionBranch)
        for argument in buffers_among(block.arguments):
            self.b.located(argument.location)
            if is_borrowed:
                self._hold(argument, self._constant(False))
            else:
                self._hold(argument, block.add_argument(I1, argument.location))

    def _track_effects(self, op: Operation) -> None:
        is_manual = op.attr(MANUAL_DEALLOCATION) is not None
        for operand in buffers_among(op.operands):
            if not effect_on(op, FREE, operand):
                continue
            if not is_manual:
                raise op.plain_error("memory free side-effect on MemRef value not supported!")
            flag = self.flags.get(operand)
            if flag is not None:
                unowned = self.b.emit(arith.XOrI(flag, self._constant(True)))
                self.b.insert(cf.Assert(unowned, "expected that the block does not have ownership"))
        for result in buffers_among(op.results):
            allocation = effect_on(op, ALLOCATE, result)
            if allocation is None:
                continue
            if allocation.on_stack or is_manual or result in self.shared.unowned:
                self.flags[result] = self._leading_constant(False)
            else:
                self._hold(result, self._leading_constant(True))

    def _track_regions(self, op: RegionBranch) -> None:
        """Regions only borrow the buffers that are passed in, but hand over those they yield."""
        unowned = self._leading_constant(False)
        passed = buffers_among(use.value for use in op.entry_uses(op.targets(None)[0]))
        op.append_operands([unowned] * len(passed))
        self._receive_flags(op)

    def _track_call(self, op: Call) -> None:
        if op.resolve(self.shared.symbols) in self.shared.flagged:
            self._receive_flags(op)
            return
        owned = self._constant(True)
        for result in buffers_among(op.results):
            is_unowned = result in self.shared.unowned or self.shared.is_lent(op, result.index)
            self._hold(result, self._constant(False) if is_unowned else owned)

    def _receive_flags(self, op: Operation) -> None:
        buffers = buffers_among(op.results)
        for buffer, flag in zip(buffers, op.append_results([I1] * len(buffers))):
            self._hold(buffer, flag)

    def _inherited_flag(self, op: Operation) -> Value | None:
        """The flag of a result that may be any operand: theirs, if they agree."""
        operands = buffers_among(op.operands)
        homes = [(operand, self.shared.flags.get(operand.block, {})) for operand in operands]
        flags = [home[operand] for operand, home in homes if operand in home]
        if not flags:
            return self._constant(False)
        return flags[0] if all(_agree(flag, flags[0]) for flag in flags) else None

    # What the block hands on

    def _held_bases(self) -> tuple[list[Value], list[Value]]:
        """The whole allocations behind the buffers that the block may own, and their flags."""
        bases, flags = [], []
        for buffer in self.held:
            flag = self.flags[buffer]
            assert flag is not None  # a buffer from another block got one by being retained
            flags.append(flag)
            bases.append(_base_buffer(self.b, buffer))
        return bases, flags

    def _free(self, bases: list[Value], flags: list[Value], kept: list[Value]) -> Sequence[Value]:
        updated = self.b.insert(bufferization.Dealloc(bases, flags, kept)).results
        self.flags.update(zip(kept, updated))
        return updated

    def _leave_along(
        self, branch: Operation, edge: int, bases: list[Value], flags: list[Value]
    ) -> dict[Value, Value]:
        """Frees what a successor does not need, and returns the flags of what it does."""
        passed = branch.successor_operands(edge)
        buffers = buffers_among(passed)
        kept = buffers + self.shared.live_in[branch.successors[edge]]
        updated = self._free(bases, flags, kept)
        latest = dict(zip(kept, updated))
        is_sole = len(branch.successors) == 1
        extra = updated[: len(buffers)] if is_sole else [latest[buffer] for buffer in buffers]
        branch.set_successor_operands(edge, [*passed, *extra])
        return latest

    def _leave_either_way(self, branch: cf.CondBranch) -> None:
        b, condition = self.b, branch.condition
        bases, flags = self._held_bases()
        guarded = [b.emit(arith.AndI(flag, condition)) for flag in flags]
        if_true = self._leave_along(branch, 0, bases, guarded)
        guarded = [
            b.emit(arith.AndI(flag, b.emit(arith.XOrI(self._constant(True), condition))))
            for flag in flags
        ]
        for buffer, flag in self._leave_along(branch, 1, bases, guarded).items():
            if buffer in if_true:
                self.flags[buffer] = b.emit(arith.Select(condition, if_true[buffer], flag))

    def _leave_region(self, terminator: Operation) -> None:
        takes_flags = self.shared.takes_flags(self.block.region)
        if terminator.parent_op is self.shared.function and not takes_flags:
            for use in terminator.uses:
                if is_buffer(use.value) and not self.shared.is_lent(terminator, use.index):
                    with self.b.located(use.value.location):
                        use.set(self._owned_version(use.value))
        kept = buffers_among(use.value for use in forwarded_uses(terminator, None))
        if self.held or kept:
            updated = self._free(*self._held_bases(), kept)
            if takes_flags:
                terminator.append_operands(updated)

    def _owned_version(self, buffer: Value) -> Value:
        """`buffer` if the block owns it, and otherwise a copy."""
        b, flag = self.b, self._exact_flag(buffer)
        if flag is not None and flag.const:
            return buffer
        if flag is None:
            owned = b.emit(bufferization.Clone(buffer))
        else:
            choice = b.insert(scf.If(flag, types=[buffer.type]))
            with b.at_end(choice.then_block):
                b.insert(scf.Yield([buffer]))
            with b.at_end(choice.else_block):
                b.insert(scf.Yield([b.emit(bufferization.Clone(buffer))]))
            owned = choice.result
        self._hold(owned, self._constant(True))
        return owned

    def _exact_flag(self, buffer: Value) -> Value | None:
        select = buffer.producer
        if isinstance(select, arith.Select) and select.parent is self.block:
            if_true, if_false = self.flags[select.true_value], self.flags[select.false_value]
            if if_true is not None and if_false is not None:
                with self.b.located(select.location):
                    return self.b.emit(arith.Select(select.condition, if_true, if_false))
        return self.flags[buffer]


def _agree(left: Value | None, right: Value | None) -> bool:
    if left is None or right is None:
        return False
    return left is right or (left.constant is not None and left.constant is right.constant)


def _base_buffer(b: Builder, buffer: Value) -> Value:
    type = buffer.type
    if isinstance(type, UnrankedMemRefType):
        scalar = MemRefType((), type.element_type, None, type.memory_space)
        buffer = b.emit(memref.reinterpret_cast(buffer, 0, [], [], type=scalar))
    elif buffer.memref_type.strides_and_offset() is None:
        raise CompileError(buffer.location, f"cannot free '{type}', whose layout is not strided")
    return b.emit(memref.ExtractStridedMetadata(buffer))
