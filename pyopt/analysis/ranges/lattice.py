"""The lattice of ranges, and the table in which ops say what their result's range is."""

from __future__ import annotations

from pyopt.analysis.dataflow import Lattice
from pyopt.analysis.ranges.range import Range, width_of
from pyopt.hints import Callable, Final, Sequence
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    DYNAMIC,
    TERMINATOR,
    DenseElementsAttr,
    Operation,
    OpTable,
    Value,
    signed,
    unsigned,
)

range_models: OpTable[Callable[..., Range | None]] = OpTable("ranges")
"""`model(op, *ranges of the operands)` gives the range of the op's one result, if it is known."""

argument_ranges: OpTable[Callable[..., Range | None]] = OpTable("ranges")
"""`model(op, argument, range of a value)` gives that of an argument that `op` makes up."""

_MOST_CHANGES: Final = 16  # a value that a recursive call passes on could grow for ever


class Ranges(Lattice[Range]):
    """A result that a terminator hands on is given up at its first change, so loops settle fast."""

    def __init__(self) -> None:
        self._changes: dict[Value, int] = {}

    def unknown(self, value: Value) -> Range:
        return Range.full(width_of(value.type))

    def join(self, value: Value, old: Range, new: Range) -> Range:
        joined = old | new
        if joined.is_same(old):
            return old
        op = value.producer
        if op is None or range_models.get(op) is None:
            return joined
        changes = self._changes[value] = self._changes.get(value, 0) + 1
        is_handed_on = any(user.has_trait(TERMINATOR) for user in value.users)
        return self.unknown(value) if is_handed_on or changes > _MOST_CHANGES else joined

    def integer(self, fact: Range) -> int | None:
        number = fact.number
        return number if number is None or fact.width == 1 else signed(number, fact.width)

    def evaluate(self, op: Operation, known: Callable[[Value], Range]) -> Sequence[Range] | None:
        model = range_models.get(op)
        if model is None or not width_of(op.type):
            return None
        found = model(op, *map(known, op.operands))
        return None if found is None else [found]

    def introduce(self, argument: Value, known: Callable[[Value], Range]) -> Range:
        loop, width = argument.block.parent_op, width_of(argument.type)
        if loop is not None and (model := argument_ranges.get(loop)) is not None:
            return model(loop, argument, known) or self.unknown(argument)
        if not isinstance(loop, Loop) or argument not in loop.induction_variables:
            return self.unknown(argument)
        if loop.bounds is None or not isinstance(loop, RegionBranch):
            return self.unknown(argument)
        is_signed = not loop.has_unsigned_bounds
        lower, upper, _ = (
            (item, item) if isinstance(item, int) else known(item).span(is_signed)
            for item in loop.bounds[argument.index]
        )
        if lower[0] >= upper[1]:
            return self.unknown(argument)
        return Range.around(width, [lower[0], upper[1] - 1], is_signed)


def range_of_constant(op: Operation) -> Range | None:
    constant, width = op.result.constant, width_of(op.type)
    if isinstance(op.result.const, int):
        return Range.constant(width, op.result.const)
    if not isinstance(constant, DenseElementsAttr) or not (numbers := constant.integers()):
        return None
    as_unsigned = [unsigned(number, width) for number in numbers]
    as_signed = [signed(number, width) for number in numbers]
    return Range(width, (min(as_unsigned), max(as_unsigned)), (min(as_signed), max(as_signed)))


def range_of_size(op: Operation, source: Range, dimension: Range) -> Range | None:
    """The model of an op that gives a size of its first operand."""
    type = op.uses[0].value.type
    first, last = dimension.signed
    sizes = type.shape[max(first, 0) : max(last + 1, 0)] if type.has_rank else [DYNAMIC]
    ends = [end for size in sizes for end in ([0, 2**63 - 1] if size == DYNAMIC else [size])]
    return Range.around(64, ends or [0, 2**63 - 1], is_signed=True)
