"""Keeps one op for each constant, at the start of the region that can share it."""

from __future__ import annotations

from pyopt.hints import final
from pyopt.ir.block import Block, Region
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.operation import Operation
from pyopt.ir.traits import ISOLATED
from pyopt.rewrite.rewriter import Rewriter


def constant_region(block: Block) -> Region:
    """The outermost region whose values `block` can use."""
    while True:
        region = block.region
        op = region.parent
        if op is None or op.parent is None:
            return region
        if op.definition.traits & ISOLATED or not op.definition.registered:
            return region
        block = op.parent


@final
class ConstantPool:
    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._constants: dict[object, Operation] = {}
        self._kept: set[Operation] = set()

    def adopt(self, op: Operation) -> Operation:
        """Hoists the constant `op` or replaces it with an equal one. Returns the one that stays."""
        value = op.results[0]
        region = constant_region(op.block)
        key = (region, op.definition.dialect, value.constant, value.type)
        kept = self._constants.get(key)
        if kept is not None and kept is not op and not kept.is_erased:
            self._rewriter.replace_results(op, [kept.results[0]])
            kept.location = UNKNOWN  # it now stands for several places
            return kept
        entry = region.entry
        if op.parent is not entry or (op.previous is not None and op.previous not in self._kept):
            entry.insert(op, entry.first)
            op.location = UNKNOWN
        self._constants[key] = op
        self._kept.add(op)
        return op
