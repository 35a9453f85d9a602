"""--sccp."""

from __future__ import annotations

from pyopt.analysis.constants import Constants
from pyopt.analysis.dataflow import DataFlow
from pyopt.ir import Block, Operation, Region, Value
from pyopt.ir.effects import is_dead_if_unused
from pyopt.pipeline import Pass
from pyopt.rewrite.constants import constant_region
from pyopt.rewrite.folding import materialize_constant


class SCCP(Pass, name="sccp"):
    """Propagate constants through branches and calls."""

    def run(self, op: Operation) -> None:
        replacer = _Replacer(op)
        blocks = _blocks_to_visit(op)
        while blocks:
            block = blocks.pop()
            for nested in block.ops:
                replaced = [replacer.replace(result) for result in nested.results]
                if replaced and all(replaced) and is_dead_if_unused(nested):
                    nested.erase()
                else:
                    blocks += _blocks_to_visit(nested)
            for argument in block.arguments:
                replacer.replace(argument)


def _blocks_to_visit(op: Operation) -> list[Block]:
    return [block for region in op.regions for block in reversed(region.blocks)]


class _Replacer:
    """Makes each constant once, at the start of the outermost region that can share it."""

    def __init__(self, root: Operation) -> None:
        self.facts = DataFlow(root, Constants()).facts
        self.constants: dict[object, Value] = {}

    def replace(self, value: Value) -> bool:
        """Redirects the uses of `value` to a constant op, and returns whether there is one."""
        fact = self.facts.get(value)
        if fact is None or fact.attribute is None:
            return False
        region = constant_region(value.block)
        key = (region, fact.dialect, fact.attribute, value.type)
        if key not in self.constants:
            op = materialize_constant(fact.dialect, fact.attribute, value.type)
            if op is None:
                return False
            self.constants[key] = self._keep(op, region)
        value.replace_uses(self.constants[key])
        return True

    def _keep(self, op: Operation, region: Region) -> Value:
        """Inserts `op`, unless its own dialect has already been asked for the same constant."""
        key = (region, op.definition.dialect, op.result.constant, op.type)
        if key in self.constants:
            op.erase()
        else:
            region.entry.insert(op, region.entry.first)
            self.constants[key] = op.result
        return self.constants[key]
