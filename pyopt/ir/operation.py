"""Operations.

Every op is an instance of an interpreted subclass of `Operation`, so compiled code reaches its
methods only through Python. What the core does often is therefore a function, not a method.
"""

from __future__ import annotations

import builtins

from pyopt import hooks
from pyopt.hints import (
    TYPE_CHECKING,
    Any,
    Final,
    Iterable,
    Mapping,
    Self,
    TypeVar,
    cast,
    mypyc_attr,
)
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block, Region
from pyopt.ir.changes import mark_changed
from pyopt.ir.context import current_context
from pyopt.ir.diagnostics import CompileError, Diagnostic
from pyopt.ir.kind_map import KindMap
from pyopt.ir.locations import UNKNOWN, Location
from pyopt.ir.traits import CONSTANT
from pyopt.ir.types import Type
from pyopt.ir.value import Use, Value

if TYPE_CHECKING:
    from pyopt.ir.definition import OpDefinition
    from pyopt.ir.signature import Signature

OpT = TypeVar("OpT", bound="Operation")

SYMBOL_NAME: Final = "sym_name"

# By class, whether each kind of op is one. `isinstance` is slow to say no.
_VERDICTS: Final[dict[object, KindMap[bool]]] = {}


class ErasedError(Exception):
    """An op was used after it had been erased."""


@mypyc_attr(allow_interpreted_subclasses=True)
class Operation:
    """An op of any kind: operands, results, attributes, successors and regions."""

    definition: OpDefinition
    uses: tuple[Use, ...]  # one for each operand
    results: tuple[Value, ...]
    successors: tuple[Block, ...]
    regions: tuple[Region, ...]
    attr_table: dict[str, Attribute]  # shared between ops: replaced, never changed
    location: Location
    parent: Block | None
    previous: Operation | None
    next: Operation | None
    order: int  # see Block.is_ordered
    is_erased: bool
    is_doomed: bool  # to be erased when the running conversion ends
    is_verified: bool  # and unchanged since, with all that is in it
    known_signature: Signature | None  # kept by `signature_of`, and dropped by any change to it

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def dialect_name(self) -> str:
        return self.definition.dialect_name

    def has_trait(self, traits: int) -> bool:
        """Whether the op has all of `traits`."""
        return self.definition.traits & traits == traits

    # Operands and results

    @property
    def operands(self) -> list[Value]:
        """A snapshot of the operands."""
        check_alive(self)
        return [use.value for use in self.uses]

    @property
    def operand_types(self) -> list[Type]:
        check_alive(self)
        return [use.value.type for use in self.uses]

    def set_operand(self, index: int, value: Value) -> None:
        check_alive(self)
        check_defined(value)
        self.uses[index].set(value)

    def set_operands(self, values: Iterable[Value]) -> None:
        """Replaces all operands. To resize one group of several, assign to its field instead."""
        check_alive(self)
        set_operands(self, list(values))

    def append_operands(self, values: Iterable[Value]) -> None:
        """Adds operands to the last group."""
        added = list(values)
        if added:
            field = self.definition.layout.operands[-1]
            field.set(self, field.values(self) + added)

    def append_results(self, types: Iterable[Type]) -> list[Value]:
        """Adds results to the last group, which must be the only variadic one, and returns them."""
        count = len(self.results)
        added = [Value(type, count + index, self) for index, type in enumerate(types)]
        self.results = self.results + tuple(added)
        self.known_signature = None
        mark_changed(self)
        return added

    @property
    def result(self) -> Value:
        """The first, and usually only, result."""
        check_alive(self)
        return self.results[0]

    @property
    def type(self) -> Type:
        """The type of the first result."""
        check_alive(self)
        return self.results[0].type

    @property
    def types(self) -> list[Type]:
        """The types of the results."""
        check_alive(self)
        return [result.type for result in self.results]

    @property
    def is_used(self) -> bool:
        return is_used(self)

    @property
    def users(self) -> list[Operation]:
        check_alive(self)
        return [user for result in self.results for user in result.users]

    # Attributes

    def attr(self, name: str) -> Attribute | None:
        return self.attr_table.get(name)

    def set_attr(self, name: str, attribute: Attribute | None) -> None:
        """Sets an attribute or, given None, removes it."""
        check_alive(self)
        set_attr(self, name, attribute)

    @property
    def attrs(self) -> dict[str, Attribute]:
        """A copy of all attributes."""
        return self.attr_table.copy()

    @property
    def discardable_attrs(self) -> dict[str, Attribute]:
        """A copy of the attributes that the op's definition does not declare."""
        inherent = self.definition.inherent_names
        return {name: value for name, value in self.attr_table.items() if name not in inherent}

    # Successors

    def set_successor(self, index: int, block: Block) -> None:
        blocks = list(self.successors)
        blocks[index].branches.remove(self)
        block.branches.append(self)
        blocks[index] = block
        self.successors = tuple(blocks)
        mark_changed(self)

    def successor_operands(self, index: int) -> list[Value]:
        """The values that this branch passes to successor `index`."""
        return self.definition.successor_operands(self, index)

    def successor_uses(self, index: int) -> list[Use]:
        """The uses behind `successor_operands`."""
        return self.definition.successor_uses(self, index)

    def set_successor_operands(self, index: int, values: Iterable[Value]) -> None:
        self.definition.set_successor_operands(self, {index: list(values)})

    # Surroundings

    @property
    def block(self) -> Block:
        if self.parent is None:
            check_alive(self)
            raise ValueError(f"'{self.definition.name}' is not in a block")
        return self.parent

    @property
    def parent_op(self) -> Operation | None:
        return None if self.parent is None else self.parent.parent_op

    @property
    def parent_region(self) -> Region | None:
        return None if self.parent is None else self.parent.parent

    @property
    def ancestors(self) -> list[Operation]:
        """The ops around this one, the innermost first."""
        found: list[Operation] = []
        op = parent_op(self)
        while op is not None:
            found.append(op)
            op = parent_op(op)
        return found

    def enclosing(self, kind: builtins.type[OpT]) -> OpT | None:
        """The innermost op of this class around this one."""
        op = parent_op(self)
        while op is not None and not isinstance(op, kind):
            op = parent_op(op)
        return op

    def enclosing_with_trait(self, trait: int) -> Operation | None:
        op = parent_op(self)
        while op is not None and not op.definition.traits & trait:
            op = parent_op(op)
        return op

    def encloses(self, other: Operation | None) -> bool:
        """Whether `other` is this op or nested in it."""
        while other is not None and other is not self:
            other = parent_op(other)
        return other is self

    def is_before(self, other: Operation) -> bool:
        """Whether this op comes before `other`, which is in the same block."""
        return self.block.is_ordered(self, other)

    def walk(self, post_order: bool = False) -> list[Operation]:
        """A snapshot of this op and all in it, by default each before those nested in it."""
        return walk(self, post_order)

    def find(self, kind: builtins.type[OpT], post_order: bool = False) -> list[OpT]:
        """The ops of `walk` that are of this class."""
        found: list[Any] = []
        verdicts = _VERDICTS.setdefault(kind, KindMap())
        for op in walk(self, post_order):
            if not verdicts.has(op.definition):
                verdicts.set(op.definition, isinstance(op, kind))
            if verdicts.get(op.definition):
                found.append(op)
        return found

    # Changes. Inside a pattern, make them through the rewriter instead.

    def move_before(self, other: Operation) -> None:
        check_alive(self)
        other.block.insert(self, other)

    def move_after(self, other: Operation) -> None:
        check_alive(self)
        other.block.insert(self, other.next)

    def replace_uses(self, values: Iterable[Value]) -> None:
        check_alive(self)
        for result, value in zip(self.results, values, strict=True):
            check_defined(value)
            result.replace_uses(value)

    def erase(self) -> None:
        """Deletes the op, whose results must be unused, and everything in it."""
        erase(self)

    def clone(self, mapping: dict[Value, Value] | None = None, regions: bool = True) -> Self:
        """A detached copy whose operands go through `mapping`, which gains the new values."""
        check_alive(self)
        return cast("Self", _Cloner({} if mapping is None else mapping).clone(self, regions))

    # Diagnostics

    def error(self, message: str) -> CompileError:
        """An error to raise: "'dialect.op' op <message>"."""
        return CompileError(self.location, f"'{self.definition.name}' op {message}", self)

    def plain_error(self, message: str) -> CompileError:
        return CompileError(self.location, message, self)

    def warn(self, message: str) -> None:
        current_context().report(Diagnostic("warning", self.location, message, self))

    def __str__(self) -> str:
        check_alive(self)
        return hooks.printing().op_text(self)

    def __repr__(self) -> str:
        return f"<{'erased ' if self.is_erased else ''}{self.definition.name}>"


_ALLOCATE: Final[Any] = Operation.__new__


def check_alive(op: Operation) -> None:
    if op.is_erased:
        raise ErasedError(f"'{op.definition.name}' was erased and can no longer be used")


def check_defined(value: Value) -> None:
    if value.producer is not None and value.producer.is_erased:
        check_alive(value.producer)


def parent_op(op: Operation) -> Operation | None:
    return None if op.parent is None else op.parent.parent_op


def is_used(op: Operation) -> bool:
    for result in op.results:  # noqa: SIM110
        if result.first_use is not None:
            return True
    return False


def walk(op: Operation, post_order: bool) -> list[Operation]:
    check_alive(op)
    found: list[Operation] = [] if post_order else [op]
    for region in op.regions:
        region.collect(found, post_order)
    if post_order:
        found.append(op)
    return found


def _new_uses(op: Operation, values: list[Value]) -> tuple[Use, ...]:
    """The usual counts are spelled out, which saves building a list for every op."""
    count = len(values)
    if count == 0:
        return ()
    if count == 1:
        return (Use(op, 0, values[0]),)
    if count == 2:
        return (Use(op, 0, values[0]), Use(op, 1, values[1]))
    return tuple([Use(op, index, values[index]) for index in range(count)])


def initialize(
    op: Operation, definition: OpDefinition, operands: list[Value], attrs: dict[str, Attribute]
) -> None:
    """Fills in a blank op. It has no results, successors or regions yet."""
    op.definition = definition
    op.uses = _new_uses(op, operands)
    op.results = ()
    op.successors = ()
    op.regions = ()
    op.attr_table = attrs
    op.location = UNKNOWN
    op.parent = None
    op.previous = None
    op.next = None
    op.order = 0
    op.is_erased = False
    op.is_doomed = False
    op.is_verified = False
    op.known_signature = None


def blank_operation(
    definition: OpDefinition, operands: list[Value], attrs: dict[str, Attribute]
) -> Operation:
    op: Operation = _ALLOCATE(definition.op_class)
    initialize(op, definition, operands, attrs)
    return op


def create_operation(
    definition: OpDefinition,
    operands: Iterable[Value] = (),
    types: Iterable[Type] = (),
    attrs: Mapping[str, Attribute] | None = None,
    successors: Iterable[Block] = (),
    regions: Iterable[Region] = (),
) -> Operation:
    """A detached op of any kind, from flat lists: for code that does not know the op's class."""
    op = blank_operation(definition, list(operands), definition.with_defaults(dict(attrs or {})))
    set_result_types(op, list(types))
    set_successors(op, list(successors))
    set_regions(op, list(regions))
    return op


def set_operands(op: Operation, values: list[Value]) -> None:
    if len(values) == len(op.uses):
        for use in op.uses:
            if use.value is not values[use.index]:
                use.set(values[use.index])
        return
    for use in op.uses:
        use.unlink()
    op.uses = _new_uses(op, values)
    op.known_signature = None
    mark_changed(op)


def set_result_types(op: Operation, types: list[Type]) -> None:
    """Gives a new op its results."""
    op.known_signature = None
    if len(types) == 1:
        op.results = (Value(types[0], 0, op),)
    elif types:
        op.results = tuple([Value(types[index], index, op) for index in range(len(types))])
    if op.definition.traits & CONSTANT:
        _record_constant(op)


def _record_constant(op: Operation) -> None:
    if op.results:
        hook = op.definition.constant_value
        op.results[0].constant = op.attr_table.get("value") if hook is None else hook(op)


def set_successors(op: Operation, blocks: list[Block]) -> None:
    for block in op.successors:
        block.branches.remove(op)
    for block in blocks:
        block.branches.append(op)
    op.successors = tuple(blocks)
    mark_changed(op)


def set_regions(op: Operation, regions: list[Region]) -> None:
    """Gives a new op its regions. One that belongs to another op gives up its blocks instead."""
    for index, region in enumerate(regions):
        if region.parent is not None:
            regions[index] = Region()
            regions[index].take_blocks(region)
        regions[index].parent = op
    op.regions = tuple(regions)


def set_attr(op: Operation, name: str, attribute: Attribute | None) -> None:
    if op.attr_table.get(name) is attribute:
        return
    table = op.attr_table.copy()
    if attribute is None:
        del table[name]
    else:
        table[name] = attribute
    op.attr_table = table
    op.known_signature = None
    mark_changed(op)
    if name == SYMBOL_NAME and op.parent is not None and op.parent.parent is not None:
        op.parent.parent.symbols = None
    if op.definition.traits & CONSTANT:
        _record_constant(op)


def properties_of(op: Operation) -> Attribute | None:
    """The `<...>` of an unregistered op. Only those have room for it."""
    return None if op.definition.registered else getattr(op, "properties", None)


def set_properties(op: Operation, properties: Attribute | None) -> None:
    if properties is not None:
        setattr(op, "properties", properties)  # noqa: B010


def erase(op: Operation) -> None:
    check_alive(op)
    for result in op.results:
        for use in result.uses:
            if not op.encloses(use.op):
                raise RuntimeError(f"'{op.name}' is erased while '{use.op.name}' still uses it")
    destroy(op)


def destroy(op: Operation) -> None:
    """Deletes `op` even if it is used. Its cycles are cut, since the collector may be off."""
    if op.parent is not None:
        op.parent.remove(op)
    for use in op.uses:
        use.unlink()
    for block in op.successors:
        block.branches.remove(op)
    for region in op.regions:
        while region.last is not None:
            destroy_block(region.last)
    op.uses = ()
    op.results = ()
    op.successors = ()
    op.regions = ()
    op.is_erased = True


def destroy_block(block: Block) -> None:
    while block.last is not None:
        destroy(block.last)
    if block.parent is not None:
        block.parent.remove(block)
    block.arguments = []


def clone_region(source: Region, target: Region, before: Block | None = None) -> list[Block]:
    """Copies the blocks of `source` into `target`."""
    cloner = _Cloner({})
    blocks = cloner.clone_blocks(source, target, before, True)
    cloner.connect()
    return blocks


class _Cloner:
    """Copies ops first and gives them operands afterwards, since a use may precede its value."""

    def __init__(self, mapping: dict[Value, Value]) -> None:
        self.mapping = mapping
        self.blocks: dict[Block, Block] = {}
        self.originals: list[Operation] = []
        self.copies: list[Operation] = []

    def clone(self, op: Operation, regions: bool) -> Operation:
        copy = self.copy(op, regions)
        self.connect()
        return copy

    def copy(self, op: Operation, regions: bool) -> Operation:
        copy = blank_operation(op.definition, [], op.attr_table)
        set_properties(copy, properties_of(op))
        copy.location = op.location
        set_result_types(copy, [result.type for result in op.results])
        self.originals.append(op)
        self.copies.append(copy)
        if op.regions:
            set_regions(copy, [Region() for _ in op.regions])
            if regions:
                for source, target in zip(op.regions, copy.regions):
                    self.clone_blocks(source, target, None, False)
        for result in op.results:
            self._map(result, copy.results[result.index])
        return copy

    def _map(self, value: Value, copy: Value) -> None:
        self.mapping[value] = copy
        if value.name:
            copy.name = value.name

    def clone_blocks(
        self, source: Region, target: Region, before: Block | None, substitute: bool
    ) -> list[Block]:
        copies: list[Block] = []
        for block in source.blocks:
            copy = self.blocks[block] = Block()
            copy.name = block.name
            for argument in block.arguments:
                if not (substitute and argument in self.mapping):
                    self._map(argument, copy.add_argument(argument.type, argument.location))
            for op in block.ops:
                copy.append(self.copy(op, True))
            target.insert(copy, before)
            copies.append(copy)
        return copies

    def connect(self) -> None:
        for op, copy in zip(self.originals, self.copies):
            set_operands(copy, [self.mapping.get(use.value, use.value) for use in op.uses])
            if op.successors:
                set_successors(copy, [self.blocks.get(block, block) for block in op.successors])
