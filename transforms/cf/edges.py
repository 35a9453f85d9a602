"""Reroutes the edges between blocks through a shared one, which then tells them apart again."""

from __future__ import annotations

from pyopt.dialects import arith, cf, ub
from pyopt.hints import Iterable, Sequence, TypeAlias
from pyopt.ir import I32, Block, Location, Operation, Region, Type, Value
from pyopt.ir.operation import properties_of
from pyopt.rewrite import Builder

Edge: TypeAlias = "tuple[Operation, int]"
"""A terminator, and the position of one of its successors."""


def edges_from(block: Block) -> list[Edge]:
    return [(block.terminator, position) for position in range(len(block.successors))]


def edges_to(block: Block) -> list[Edge]:
    """The latest first."""
    return [
        (branch, position)
        for branch in dict.fromkeys(reversed(block.branches))
        for position in reversed(range(len(branch.successors)))
        if branch.successors[position] is block
    ]


def edges_into(blocks: Sequence[Block]) -> list[Edge]:
    """From other blocks."""
    members = set(blocks)
    return [edge for block in blocks for edge in edges_to(block) if edge[0].parent not in members]


def target_of(edge: Edge) -> Block:
    return edge[0].successors[edge[1]]


def pass_also(edge: Edge, values: Iterable[Value]) -> None:
    branch, position = edge
    branch.set_successor_operands(position, [*branch.successor_operands(position), *values])


def add_arguments_like(block: Block, model: Block) -> list[Value]:
    return [block.add_argument(value.type, value.location) for value in model.arguments]


class Constants:
    """Flags and poison, each made once at the start of a region."""

    def __init__(self, region: Region) -> None:
        self._region = region
        self._made: dict[int | Type, Value] = {}

    def flag(self, number: int) -> Value:
        if number not in self._made:
            self._made[number] = arith.constant(self._builder(), number, I32)
        return self._made[number]

    def poison(self, type: Type) -> Value:
        if type not in self._made:
            self._made[type] = self._builder().emit(ub.Poison(type=type))
        return self._made[type]

    def _builder(self) -> Builder:
        return Builder(self._region.entry.first, self._region.op.location)


def switch(b: Builder, flag: Value, cases: Sequence[tuple[int, Block, Sequence[Value]]]) -> None:
    """Ends a block with a choice among numbered targets, of which the last is the default."""
    *others, (_, default, values) = cases
    numbers = cf.case_values([number for number, _, _ in others], I32)
    blocks, operands = [block for _, block, _ in others], [passed for _, _, passed in others]
    b.insert(cf.Switch(flag, default, values, numbers, blocks, operands))


class Junction:
    """A block that takes the arguments of all of `targets`, which one is meant, and `extra`."""

    def __init__(
        self,
        targets: Sequence[Block],
        constants: Constants,
        location: Location,
        extra: Sequence[Type] = (),
    ) -> None:
        self.block, self._constants, self._location = Block(), constants, location
        targets[0].region.insert(self.block, targets[0].next)
        self._arguments = {to: add_arguments_like(self.block, to) for to in dict.fromkeys(targets)}
        self._choice = None
        if len(self._arguments) > 1:
            self._choice = self.block.add_argument(constants.flag(0).type, location)
        for type in extra:
            self.block.add_argument(type, location)

    def reroute(self, edge: Edge, extra: Sequence[Value] = ()) -> None:
        (branch, position), target = edge, target_of(edge)
        values: list[Value] = []
        for other, arguments in self._arguments.items():
            if other is target:
                values += branch.successor_operands(position)
            else:
                values += [self._constants.poison(argument.type) for argument in arguments]
        if self._choice is not None:
            values.append(self._constants.flag(list(self._arguments).index(target)))
        branch.set_successor(position, self.block)
        branch.set_successor_operands(position, [*values, *extra])

    def dispatch(self, block: Block, skipped: Block | None = None) -> None:
        """Ends `block` by going on to the target that was meant, which is never `skipped`."""
        numbered = enumerate(self._arguments.items())
        cases = [(number, to, values) for number, (to, values) in numbered if to is not skipped]
        choice = self._choice if self._choice and len(cases) > 1 else self._constants.flag(0)
        switch(builder_at_end(block, self._location), choice, cases)


def builder_at_end(block: Block, location: Location) -> Builder:
    b = Builder(location=location)
    b.at_end(block)
    return b


def join(edges: Sequence[Edge], constants: Constants, location: Location) -> Block:
    """Makes `edges` pass through one new block, and returns it."""
    junction = Junction([target_of(edge) for edge in edges], constants, location)
    for edge in edges:
        junction.reroute(edge)
    junction.dispatch(junction.block)
    return junction.block


class Exits:
    """Gives a region one block for each kind of op that leaves it."""

    def __init__(self, region: Region, constants: Constants) -> None:
        self.region = region
        self._constants = constants
        self._blocks: dict[object, Block] = {}

    def share(self, exit: Operation) -> None:
        kind = (
            exit.name,
            frozenset(exit.attrs.items()),
            tuple(exit.operand_types),
            properties_of(exit),
        )
        if kind not in self._blocks:
            block = self._blocks[kind] = self.region.add_block(exit.operand_types, exit.location)
            builder_at_end(block, exit.location).insert_like(exit, block.arguments)
        jump = [(0, self._blocks[kind], exit.operands)]
        switch(Builder(exit, exit.location), self._constants.flag(0), jump)
        exit.erase()
