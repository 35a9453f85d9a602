"""Branches, returns, and the regions that make control flow structured."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    operand,
    optional_attribute,
    region,
    results,
    successor,
    variadic,
)
from pyopt.define.types import any_type
from pyopt.dialects.spirv import enums, types
from pyopt.dialects.spirv.attributes import i32_array
from pyopt.dialects.spirv.ops.base import InFunction, Instruction
from pyopt.hints import Sequence
from pyopt.interfaces import branches
from pyopt.ir import PURE, RETURN_LIKE, TERMINATOR, Block, Region, Value


class Branch(branches.Branch, Instruction, InFunction, name="spirv.Branch", traits=PURE):
    """Goes to a block."""

    target: Block = successor(forwards="arguments")
    arguments: Sequence[Value] = variadic(types.any_value, name="targetOperands", default=())
    syntax = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"
    opcode = 249


class BranchConditional(
    branches.Branch, Instruction, InFunction, name="spirv.BranchConditional", traits=PURE
):
    """Goes to one of two blocks."""

    condition: Value = operand(types.boolean)
    true_target: Block = successor(forwards="true_arguments")
    false_target: Block = successor(forwards="false_arguments")
    true_arguments: Sequence[Value] = variadic(types.any_value, default=())
    false_arguments: Sequence[Value] = variadic(types.any_value, default=())
    branch_weights: Sequence[int] | None = optional_attribute(i32_array)
    syntax = """$condition (custom<weights>($branch_weights)^)? `,`
        $true_target (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
        $false_target (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict"""
    opcode = 250


class Return(Instruction, InFunction, name="spirv.Return", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Leaves a function that has no result."""

    syntax = "attr-dict"
    opcode = 253


class ReturnValue(
    Instruction, InFunction, name="spirv.ReturnValue", traits=PURE | TERMINATOR | RETURN_LIKE
):
    """Leaves a function with its result."""

    value: Value = operand(types.any_value)
    syntax = "$value attr-dict `:` type($value)"
    opcode = 254


class Unreachable(Instruction, InFunction, name="spirv.Unreachable", traits=TERMINATOR):
    """Ends a block that never runs."""

    syntax = "attr-dict"
    opcode = 255


class AssumeTrue(Instruction, name="spirv.KHR.AssumeTrue"):
    """Promises that a condition holds."""

    condition: Value = operand(types.boolean)
    syntax = "$condition attr-dict"
    opcode = 5630
    always_needs = ("SPV_KHR_expect_assume", "ExpectAssumeKHR")


class Merge(Op, name="spirv.mlir.merge", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Leaves a selection or a loop."""

    values: Sequence[Value] = variadic(any_type, name="operands", default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("spirv.mlir.selection", "spirv.mlir.loop")


class Construct(InFunction):
    """Blocks that are entered at the first and left from the last."""

    outputs: Sequence[Value] = results(any_type, name="results")
    body: Region = region()

    def verify_regions(self) -> None:
        blocks = self.body.blocks
        if blocks and [type(op) for op in blocks[-1].ops] != [Merge]:
            raise self.error(
                "last block must be the merge block with only one 'spirv.mlir.merge' op"
            )
        if any(isinstance(block.last, Merge) for block in blocks[:-1]):
            raise self.error("should not have 'spirv.mlir.merge' op outside the merge block")


class Selection(Construct, name="spirv.mlir.selection"):
    """A branch whose ways meet again."""

    control: frozenset[str] = attribute(
        enums.selection_control, name="selection_control", kw_only=True
    )

    def verify_regions(self) -> None:
        if self.body.has_one_block:
            raise self.error("must have a selection header block")


class Loop(Construct, name="spirv.mlir.loop"):
    """An entry, a header, the body, a block that goes back to the header, and the merge block."""

    control: frozenset[str] = attribute(enums.loop_control, name="loop_control", kw_only=True)

    def verify_regions(self) -> None:
        blocks = self.body.blocks
        if not blocks:
            return
        if len(blocks) < 4:
            missing = [
                "an entry block branching to the loop header block",
                "a loop header block branched from the entry block",
                "a loop continue block branching to the loop header block",
            ]
            raise self.error(f"must have {missing[len(blocks) - 1]}")
        entry, header = blocks[:2]
        if not isinstance(entry.first, Branch) or entry.first.target is not header:
            raise self.error("entry block must only have one 'spirv.Branch' op to the second block")
        if header not in blocks[-2].successors:
            raise self.error(
                "second to last block must be the loop continue block that branches to the loop "
                "header block"
            )
        if any(header in block.successors for block in blocks[2:-2]):
            raise self.error(
                "can only have the entry and loop continue block branching to the loop header block"
            )
