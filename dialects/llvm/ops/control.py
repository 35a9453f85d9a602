"""Branches and other terminators."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    attrs,
    grouped,
    operand,
    optional,
    optional_attribute,
    successor,
    successors,
    variadic,
)
from pyopt.define.types import any_type, i1, signless_integer
from pyopt.dialects.llvm import constraints
from pyopt.dialects.llvm.constraints import compatible
from pyopt.dialects.llvm.ops.functions import Func
from pyopt.dialects.llvm.types import VOID
from pyopt.hints import Sequence
from pyopt.ir import (
    PURE,
    RETURN_LIKE,
    TERMINATOR,
    Attribute,
    Block,
    DenseElementsAttr,
    IndexType,
    IntegerType,
    Value,
)


class Br(Op, name="llvm.br", traits=PURE | TERMINATOR):
    """Jumps to a block."""

    dest: Block = successor(forwards="dest_operands")
    dest_operands: Sequence[Value] = variadic(compatible, name="destOperands", default=())
    loop_annotation: Attribute | None = optional_attribute(constraints.loop_annotation)
    syntax = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict"


def verify_weights(op: Op, weights: Sequence[int] | None) -> None:
    """Checks how often a branch says that it takes each successor."""
    if not weights:
        return
    if len(weights) != len(op.successors):
        raise op.plain_error(
            "expects number of branch weights to match number of successors: "
            f"{len(weights)} vs {len(op.successors)}"
        )
    if not any(weights):
        raise op.plain_error("branch weights cannot all be zero")


class CondBr(Op, name="llvm.cond_br", traits=PURE | TERMINATOR):
    """Jumps to one of two blocks."""

    condition: Value = operand(i1)
    true_dest: Block = successor(forwards="true_dest_operands")
    true_dest_operands: Sequence[Value] = variadic(compatible, name="trueDestOperands")
    false_dest: Block = successor(forwards="false_dest_operands")
    false_dest_operands: Sequence[Value] = variadic(
        compatible, name="falseDestOperands", default=()
    )
    branch_weights: Sequence[int] | None = optional_attribute(attrs.dense_i32_array)
    loop_annotation: Attribute | None = optional_attribute(constraints.loop_annotation)
    syntax = """$condition (`weights` `(` $branch_weights^ `)`)? `,`
        $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? `,`
        $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict"""

    def verify_types(self) -> None:
        verify_weights(self, self.branch_weights)


_CASE_VALUES = AttrConstraint(
    "integer elements attribute",
    DenseElementsAttr,
    lambda values: isinstance(values.type.element_type, IntegerType | IndexType),
)


class Switch(Op, name="llvm.switch", traits=PURE | TERMINATOR):
    """Jumps to the block of the case that equals `value`. `case_values` is a vector."""

    value: Value = operand(signless_integer)
    default_destination: Block = successor(forwards="default_operands")
    default_operands: Sequence[Value] = variadic(any_type, name="defaultOperands", default=())
    case_values: DenseElementsAttr | None = optional_attribute(_CASE_VALUES)
    case_destinations: Sequence[Block] = successors(forwards="case_operands", default=())
    case_operands: Sequence[Sequence[Value]] = grouped(
        any_type, "case_operand_segments", name="caseOperands", default=()
    )
    branch_weights: Sequence[int] | None = optional_attribute(attrs.dense_i32_array)
    syntax = """$value `:` type($value) `,`
        $default_destination (`(` $default_operands^ `:` type($default_operands) `)`)?
        custom<cases>(ref(type($value)), $case_values, $case_destinations, $case_operands,
                      type($case_operands)) attr-dict"""

    def verify(self) -> None:
        values = self.case_values
        verify_weights(self, self.branch_weights)
        if (0 if values is None else values.type.num_elements) != len(self.case_destinations):
            raise self.error("expects number of case values to match number of case destinations")
        if values is not None and values.type.element_type is not self.value.type:
            raise self.plain_error("expects case value type to match condition value type")


class Return(Op, name="llvm.return", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Leaves a function, or gives the value of a global's initialiser."""

    arg: Value | None = optional(compatible)
    syntax = "attr-dict ($arg^ `:` type($arg))?"

    def verify(self) -> None:
        function = self.enclosing(Func)
        if function is None:
            return
        due, arg = function.function_type.result, self.arg
        if arg is None:
            problem = "" if due is VOID else "expected 1 operand"
        elif due is VOID:
            problem = "expected no operands"
        else:
            problem = "" if arg.type is due else "mismatching result types"
        if problem:
            raise self.error(problem).note("when returning from function", function.location)


class Unreachable(Op, name="llvm.unreachable", traits=TERMINATOR):
    """A place that control never reaches."""

    syntax = "attr-dict"
