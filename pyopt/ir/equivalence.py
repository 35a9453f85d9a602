"""Keys that are equal for ops and regions that compute the same, whatever their locations."""

from __future__ import annotations

from pyopt.ir.block import Block, Region
from pyopt.ir.operation import Operation, properties_of
from pyopt.ir.traits import COMMUTATIVE
from pyopt.ir.value import Value


def op_key(op: Operation) -> object:
    """Equal for ops of one kind with the same operands, attributes, result types and regions."""
    return _op_key(op, _local_numbers(op.regions) if op.regions else None)


def region_key(region: Region) -> object:
    return _region_key(region, _local_numbers((region,)))


def _local_numbers(regions: tuple[Region, ...]) -> dict[Value | Block, int]:
    """Numbers what the regions define, which is compared by position instead of identity."""
    numbers: dict[Value | Block, int] = {}
    pending = list(regions)
    for region in pending:
        for block in region.blocks:
            numbers[block] = len(numbers)
            for argument in block.arguments:
                numbers[argument] = len(numbers)
            for op in block.ops:
                pending += op.regions
                for result in op.results:
                    numbers[result] = len(numbers)
    return numbers


def _op_key(op: Operation, numbers: dict[Value | Block, int] | None) -> object:
    definition = op.definition
    parts: list[object] = [definition]
    for use in op.uses:
        parts.append(use.value if numbers is None else numbers.get(use.value, use.value))
    commutes = numbers is None and definition.traits & COMMUTATIVE and len(parts) == 3
    if commutes and hash(parts[1]) > hash(parts[2]):
        parts[1], parts[2] = parts[2], parts[1]
    for result in op.results:
        parts.append(result.type)
    if len(op.attr_table) == 1:
        parts += op.attr_table.items()
    elif op.attr_table:
        parts.append(frozenset(op.attr_table.items()))
    if not definition.registered:
        parts.append(properties_of(op))
    if numbers is not None:
        parts += [numbers.get(block, block) for block in op.successors]
        parts += [_region_key(region, numbers) for region in op.regions]
    return tuple(parts)


def _region_key(region: Region, numbers: dict[Value | Block, int]) -> object:
    return tuple(
        [
            (tuple(block.argument_types), tuple([_op_key(op, numbers) for op in block.ops]))
            for block in region.blocks
        ]
    )
