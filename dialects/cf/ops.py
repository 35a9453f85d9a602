"""The ops of the cf dialect."""

from __future__ import annotations

from pyopt.define import (
    AttrConstraint,
    Op,
    attribute,
    attrs,
    grouped,
    operand,
    optional_attribute,
    successor,
    successors,
    variadic,
)
from pyopt.define.types import any_integer, any_type, i1
from pyopt.hints import Sequence
from pyopt.interfaces import branches
from pyopt.ir import (
    PURE,
    WRITE,
    Block,
    DenseElementsAttr,
    Effect,
    IndexType,
    IntegerType,
    Type,
    Value,
    VectorType,
)

_integer_elements = AttrConstraint(
    "integer elements attribute",
    DenseElementsAttr,
    lambda elements: isinstance(elements.type.element_type, IntegerType | IndexType),
)


class Assert(Op, name="cf.assert"):
    """Stops the program with a message unless its operand is true."""

    arg: Value = operand(i1)
    msg: str = attribute(attrs.string)
    syntax = "$arg `,` $msg attr-dict"

    def effects(self) -> list[Effect]:
        return [Effect(WRITE)]


class Branch(branches.Branch, name="cf.br", traits=PURE):
    """Goes to a block."""

    dest: Block = successor(forwards="dest_operands")
    dest_operands: Sequence[Value] = variadic(any_type, default=())
    syntax = "$dest (`(` $dest_operands^ `:` type($dest_operands) `)`)? attr-dict"

    def taken_edge(self, const: branches.Constants) -> int:
        return 0


class CondBranch(branches.Branch, name="cf.cond_br", traits=PURE):
    """Goes to one of two blocks."""

    condition: Value = operand(i1)
    true_dest: Block = successor(forwards="true_dest_operands")
    false_dest: Block = successor(forwards="false_dest_operands")
    true_dest_operands: Sequence[Value] = variadic(any_type, default=())
    false_dest_operands: Sequence[Value] = variadic(any_type, default=())
    branch_weights: Sequence[int] | None = optional_attribute(attrs.dense_i32_array)
    syntax = """$condition (`weights` `(` $branch_weights^ `)`)? `,`
        $true_dest (`(` $true_dest_operands^ `:` type($true_dest_operands) `)`)? `,`
        $false_dest (`(` $false_dest_operands^ `:` type($false_dest_operands) `)`)? attr-dict"""

    def taken_edge(self, const: branches.Constants) -> int | None:
        condition = const(self.condition)
        return None if condition is None else int(not condition)

    def verify_types(self) -> None:
        weights = self.branch_weights
        if weights and len(weights) != 2:
            raise self.plain_error(
                "expects number of branch weights to match number of successors: "
                f"{len(weights)} vs 2"
            )
        if weights and not any(weights):
            raise self.plain_error("branch weights cannot all be zero")


class Switch(branches.Branch, name="cf.switch", traits=PURE):
    """Goes to the block of the first case that equals an integer, or else to the default."""

    flag: Value = operand(any_integer)
    default_destination: Block = successor(forwards="default_operands")
    default_operands: Sequence[Value] = variadic(any_type, default=())
    case_values: DenseElementsAttr | None = optional_attribute(_integer_elements)
    case_destinations: Sequence[Block] = successors(forwards="case_operands", default=())
    case_operands: Sequence[Sequence[Value]] = grouped(
        any_type, "case_operand_segments", name="caseOperands", default=()
    )

    @property
    def cases(self) -> list[int]:
        """The value of each case. Case `i` is successor `i + 1`."""
        return [] if self.case_values is None else self.case_values.integers()

    def edge_for(self, flag: int) -> int:
        """The index of the successor that is taken when the flag has this value."""
        cases = self.cases
        return cases.index(flag) + 1 if flag in cases else 0

    def taken_edge(self, const: branches.Constants) -> int | None:
        if self.case_values is None:
            return 0
        flag = const(self.flag)
        return None if flag is None else self.edge_for(flag)

    def verify(self) -> None:
        type = None if self.case_values is None else self.case_values.type
        if type is not None and type.element_type is not self.flag.type:
            raise self.error(
                f"'flag' type ('{self.flag.type}') should match case value type "
                f"('{type.element_type}')"
            )
        count = 0 if type is None else type.num_elements
        if count != len(self.case_destinations):
            raise self.error(
                f"number of case values ({count}) should match number of case destinations "
                f"({len(self.case_destinations)})"
            )


def case_values(cases: Sequence[int], type: Type) -> DenseElementsAttr | None:
    """The attribute that a `Switch` on a flag of `type` keeps its cases in."""
    return DenseElementsAttr.from_values(VectorType([len(cases)], type), cases) if cases else None
