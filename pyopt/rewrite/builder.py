"""Inserts new ops."""

from __future__ import annotations

from pyopt.hints import Iterable, TypeVar, final, mypyc_attr
from pyopt.ir.block import Block, Region
from pyopt.ir.locations import UNKNOWN, Location
from pyopt.ir.operation import (
    Operation,
    check_alive,
    create_operation,
    destroy,
    properties_of,
    set_properties,
)
from pyopt.ir.types import Type
from pyopt.ir.value import Value
from pyopt.rewrite.folding import fold_to_values

OpT = TypeVar("OpT", bound=Operation)


@mypyc_attr(allow_interpreted_subclasses=True)
class Builder:
    """An insertion point, and the location that new ops get.

    The methods that move the point return a guard, so `with b.at_end(block): ...` moves it back.
    """

    def __init__(self, before: Operation | None = None, location: Location = UNKNOWN) -> None:
        self.block: Block | None = None if before is None else before.parent
        self.anchor: Operation | None = before  # new ops go before this; None is the block's end
        self.location = before.location if before is not None and location is UNKNOWN else location

    def _move(self, block: Block | None, anchor: Operation | None) -> Guard:
        guard = Guard(self)
        self.block = block
        self.anchor = anchor
        return guard

    def before(self, op: Operation) -> Guard:
        return self._move(op.parent, op)

    def after(self, op: Operation) -> Guard:
        return self._move(op.parent, op.next)

    def at_start(self, block: Block) -> Guard:
        return self._move(block, block.first)

    def at_end(self, block: Block) -> Guard:
        return self._move(block, None)

    def after_value(self, value: Value) -> Guard:
        return self.at_start(value.block) if value.producer is None else self.after(value.producer)

    def start_at(self, op: Operation) -> None:
        """Moves before `op` and takes its location, for good."""
        self.block = op.parent
        self.anchor = op
        self.location = op.location

    def located(self, location: Location) -> Guard:
        guard = Guard(self)
        self.location = location
        return guard

    def insert(self, op: OpT) -> OpT:
        """Inserts a new op and returns it."""
        self._place(op)
        self.on_inserted(op)
        return op

    def _place(self, op: Operation) -> None:
        block = self.block if self.anchor is None else self.anchor.parent
        if block is None or op.is_erased:
            check_alive(op)
            check_alive(self.anchor or op)
            raise ValueError("the builder has no insertion point")
        block.insert(op, self.anchor)
        if op.location is UNKNOWN:
            op.location = self.location
            for region in op.regions:
                self._locate(region)

    def _locate(self, region: Region) -> None:
        """Gives the location to what the op's constructor put in its region."""
        block = region.first
        if block is not None:
            for argument in block.arguments:
                if argument.argument_location is UNKNOWN:
                    argument.argument_location = self.location
            if block.last is not None and block.last.location is UNKNOWN:
                block.last.location = self.location

    def emit(self, op: Operation) -> Value:
        """Inserts a new op and returns its result."""
        self._place(op)
        self.on_inserted(op)
        return op.results[0]

    def fold(self, op: Operation) -> Value:
        """As `emit`, but if the op folds, returns what it folds to and does not keep it."""
        return self.fold_all(op)[0]

    def fold_all(self, op: Operation) -> list[Value]:
        self._place(op)
        values = fold_to_values(op, self)
        if values is None:
            self.on_inserted(op)
            return list(op.results)
        destroy(op)
        return values

    def clone(self, op: OpT, mapping: dict[Value, Value] | None = None) -> OpT:
        """Inserts a copy of `op`. Its operands go through `mapping`, which gains its values."""
        copy = self.insert(op.clone(mapping))
        for region in copy.regions:
            for nested in region.walk():
                self.on_inserted(nested)
        return copy

    def insert_like(
        self,
        op: OpT,
        operands: Iterable[Value],
        types: Iterable[Type] | None = None,
    ) -> OpT:
        """Inserts an op of the kind of `op`, with other operands and perhaps other types.

        The regions of `op` move to the new op.
        """
        copy = create_operation(
            op.definition,
            operands,
            op.types if types is None else types,
            dict(op.attr_table),
            op.successors,
            op.regions,
        )
        set_properties(copy, properties_of(op))
        assert isinstance(copy, type(op))
        return self.insert(copy)

    def add_block(
        self, region: Region, types: Iterable[Type] = (), before: Block | None = None
    ) -> Block:
        """Adds a block to `region` and moves the insertion point into it."""
        block = Block(types, self.location)
        region.insert(block, before)
        self.block = block
        self.anchor = None
        return block

    def guard(self) -> Guard:
        """Restores the insertion point and location at the end of a `with`."""
        return Guard(self)

    def on_inserted(self, op: Operation) -> None:
        """Tells a driver that `op` is new here."""


@final
class Guard:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._block = builder.block
        self._anchor = builder.anchor
        self._location = builder.location

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self._builder.block = self._block
        self._builder.anchor = self._anchor
        self._builder.location = self._location
