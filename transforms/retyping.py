"""Replaces types throughout a module, where no op has to change with them."""

from __future__ import annotations

from pyopt.hints import Callable
from pyopt.interfaces.functions import Function
from pyopt.ir import Operation, Type


def retype_in_place(root: Operation, rule: Callable[[Type], Type]) -> None:
    for op in root.walk():
        arguments = [v for region in op.regions for block in region.blocks for v in block.arguments]
        for value in [*op.results, *arguments]:
            value.type = rule(value.type)
        if isinstance(op, Function):
            op.set_signature([*map(rule, op.argument_types)], [*map(rule, op.result_types)])
