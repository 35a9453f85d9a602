"""Blocks and regions: linked lists of ops and of blocks."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Final, Iterable, final
from pyopt.ir.changes import mark_changed
from pyopt.ir.locations import UNKNOWN, Location
from pyopt.ir.traits import TERMINATOR
from pyopt.ir.types import Type
from pyopt.ir.value import Use, Value

if TYPE_CHECKING:
    from pyopt.ir.operation import Operation

# Ops are numbered with gaps, so that most insertions need no renumbering.
_ORDER_GAP: Final = 1 << 24
_ORDER_STEP: Final = 1 << 10


def _note_change(region: Region | None) -> None:
    """Says that `region` gains or loses ops."""
    if region is not None:
        region.symbols = None
        mark_changed(region.parent)


@final
class Block:
    """A list of ops, with arguments."""

    name = ""  # from the input, without "^", if the context keeps names

    def __init__(self, types: Iterable[Type] = (), location: Location = UNKNOWN) -> None:
        self.arguments: list[Value] = []
        self.first: Operation | None = None
        self.last: Operation | None = None
        self.parent: Region | None = None
        self.previous: Block | None = None
        self.next: Block | None = None
        self.branches: list[Operation] = []  # the op of each incoming edge, the oldest first
        self._is_numbered = True
        for type in types:
            self.add_argument(type, location)

    # Surroundings

    @property
    def region(self) -> Region:
        if self.parent is None:
            raise ValueError("the block is not in a region")
        return self.parent

    @property
    def parent_op(self) -> Operation | None:
        return None if self.parent is None else self.parent.parent

    @property
    def is_entry(self) -> bool:
        return self.parent is not None and self.previous is None

    @property
    def successors(self) -> tuple[Block, ...]:
        return () if self.last is None else self.last.successors

    @property
    def predecessors(self) -> list[Block]:
        """The block of each incoming edge, the latest first."""
        return [branch.block for branch in reversed(self.branches)]

    # Arguments

    @property
    def argument_types(self) -> list[Type]:
        return [argument.type for argument in self.arguments]

    def add_argument(self, type: Type, location: Location = UNKNOWN) -> Value:
        argument = Value(type, len(self.arguments), None, self)
        argument.argument_location = location
        self.arguments.append(argument)
        mark_changed(self.parent_op)
        return argument

    def erase_arguments(self, indices: Iterable[int]) -> None:
        doomed = set(indices)
        self.set_arguments([value for value in self.arguments if value.index not in doomed])

    def set_arguments(self, arguments: list[Value]) -> None:
        """Makes these the arguments. They may have been those of another block."""
        self.arguments = arguments
        for index, argument in enumerate(arguments):
            argument.owner, argument.index = self, index
        mark_changed(self.parent_op)

    # Ops

    @property
    def ops(self) -> list[Operation]:
        """A snapshot of the ops."""
        ops: list[Operation] = []
        op = self.first
        while op is not None:
            ops.append(op)
            op = op.next
        return ops

    @property
    def ops_without_terminator(self) -> list[Operation]:
        ops = self.ops
        if ops and ops[-1].definition.traits & TERMINATOR:
            ops.pop()
        return ops

    @property
    def terminator(self) -> Operation:
        if self.last is None:
            raise ValueError("the block is empty")
        return self.last

    def append(self, op: Operation) -> None:
        self.insert(op, None)

    def insert(self, op: Operation, before: Operation | None) -> None:
        """Puts `op` before an op of this block, or last. If it is elsewhere, it moves."""
        if op is before:
            return
        if op.parent is not None:
            op.parent.remove(op)
        previous = self.last if before is None else before.previous
        _note_change(self.parent)
        op.is_verified = False
        op.parent = self
        op.previous = previous
        op.next = before
        low = 0
        if previous is None:
            self.first = op
        else:
            previous.next = op
            low = previous.order
        if before is None:
            self.last = op
            op.order = low + _ORDER_GAP
            return
        before.previous = op
        if previous is None:
            low = before.order - 2 * _ORDER_STEP
        op.order = low + min((before.order - low) >> 1, _ORDER_STEP)
        if op.order <= low:
            self._is_numbered = False

    def remove(self, op: Operation) -> None:
        """Detaches `op`, which keeps its operands."""
        _note_change(self.parent)
        previous, following = op.previous, op.next
        if previous is None:
            self.first = following
        else:
            previous.next = following
        if following is None:
            self.last = previous
        else:
            following.previous = previous
        op.parent = None
        op.previous = None
        op.next = None

    def is_ordered(self, earlier: Operation, later: Operation) -> bool:
        """Whether `earlier` comes before `later`; both are in this block."""
        if not self._is_numbered:
            self._is_numbered = True
            order = 0
            op = self.first
            while op is not None:
                order += _ORDER_GAP
                op.order = order
                op = op.next
        return earlier.order < later.order

    def ancestor_of(self, op: Operation) -> Operation | None:
        """The op of this block that is or contains `op`."""
        current: Operation | None = op
        while current is not None and current.parent is not self:
            current = None if current.parent is None else current.parent.parent_op
        return current

    def walk(self, post_order: bool = False) -> list[Operation]:
        """A snapshot of the ops at every depth, by default each before those nested in it."""
        found: list[Operation] = []
        self.collect(found, post_order)
        return found

    def collect(self, found: list[Operation], post_order: bool) -> None:
        op = self.first
        while op is not None:
            if not post_order:
                found.append(op)
            for region in op.regions:
                region.collect(found, post_order)
            if post_order:
                found.append(op)
            op = op.next


@final
class Region:
    """A list of blocks. The first is the entry."""

    def __init__(self) -> None:
        self.parent: Operation | None = None
        self.first: Block | None = None
        self.last: Block | None = None
        self.symbols: dict[str, Operation] | None = None  # kept by `SymbolTable` until they change
        self.symbol_users: tuple[Operation, ...] = ()  # the verifier's note, see `verify_isolated`

    @property
    def op(self) -> Operation:
        """The op that holds this region."""
        if self.parent is None:
            raise ValueError("the region belongs to no op")
        return self.parent

    @property
    def index(self) -> int:
        return self.op.regions.index(self)

    @property
    def parent_region(self) -> Region | None:
        block = None if self.parent is None else self.parent.parent
        return None if block is None else block.parent

    @property
    def is_empty(self) -> bool:
        return self.first is None

    @property
    def has_one_block(self) -> bool:
        return self.first is not None and self.first is self.last

    @property
    def entry(self) -> Block:
        if self.first is None:
            raise ValueError("the region has no blocks")
        return self.first

    @property
    def arguments(self) -> list[Value]:
        return [] if self.first is None else self.first.arguments

    @property
    def blocks(self) -> list[Block]:
        """A snapshot of the blocks."""
        blocks: list[Block] = []
        block = self.first
        while block is not None:
            blocks.append(block)
            block = block.next
        return blocks

    @property
    def ops(self) -> list[Operation]:
        """A snapshot of the ops directly in this region."""
        return [op for block in self.blocks for op in block.ops]

    def add_block(self, types: Iterable[Type] = (), location: Location = UNKNOWN) -> Block:
        block = Block(types, location)
        self.insert(block, None)
        return block

    def insert(self, block: Block, before: Block | None) -> None:
        """Puts `block` before a block of this region, or last. If it is elsewhere, it moves."""
        if block is before:
            return
        if block.parent is not None:
            block.parent.remove(block)
        previous = self.last if before is None else before.previous
        _note_change(self)
        block.parent = self
        block.previous = previous
        block.next = before
        if previous is None:
            self.first = block
        else:
            previous.next = block
        if before is None:
            self.last = block
        else:
            before.previous = block

    def remove(self, block: Block) -> None:
        _note_change(self)
        if block.previous is None:
            self.first = block.next
        else:
            block.previous.next = block.next
        if block.next is None:
            self.last = block.previous
        else:
            block.next.previous = block.previous
        block.parent = None
        block.previous = None
        block.next = None

    def take_blocks(self, source: Region, before: Block | None = None) -> None:
        """Moves all blocks of `source` here."""
        for block in source.blocks:
            self.insert(block, before)

    def encloses(self, other: Region | None) -> bool:
        """Whether `other` is this region or nested in it."""
        while other is not None and other is not self:
            other = other.parent_region
        return other is self

    def defines(self, value: Value) -> bool:
        """Whether `value` is defined in this region, at any depth."""
        return self.encloses(value.block.parent)

    def captured_values(self) -> list[Value]:
        """The values used in this region and defined outside it, in order of first use."""
        ops = self.walk(True)
        inside = {self, *[region for op in ops for region in op.regions]}
        used = {use.value: None for op in ops for use in op.uses}
        return [value for value in used if value.block.parent not in inside]

    def uses_of(self, value: Value) -> list[Use]:
        """The uses of `value` in this region, at any depth, in the order of the text."""
        use, op = value.first_use, None if self.first is None else self.first.first
        while use is not None and op is not None and use.op.parent is self.op.parent:
            use, op = use.next, op.next  # the list of uses may be the shorter one to rule out
        if use is None:
            return []
        return [each for user in self.walk() for each in user.uses if each.value is value]

    def walk(self, post_order: bool = False) -> list[Operation]:
        """A snapshot of the ops at every depth, by default each before those nested in it."""
        found: list[Operation] = []
        self.collect(found, post_order)
        return found

    def collect(self, found: list[Operation], post_order: bool) -> None:
        block = self.first
        while block is not None:
            block.collect(found, post_order)
            block = block.next
