"""--convert-cf-to-llvm."""

from __future__ import annotations

from pyopt.dialects import cf, llvm
from pyopt.hints import Sequence
from pyopt.ir import Block, Operation, Value
from pyopt.passes.convert.llvm.base import LowerIndicesToLLVM
from pyopt.passes.convert.llvm.runtime import call_external, print_string
from pyopt.rewrite import Converter, PatternSet, Replacement, Target

lowerings = PatternSet()


def _passed_to(block: Block, values: Sequence[Value], new: Converter) -> list[Value]:
    """The converted `values`, with the arguments of `block` converted to receive them."""
    converted = new.all(values)
    if converted:
        new.convert_block(block, [[value.type] for value in converted])
    return converted


@lowerings.on(cf.Branch)
def lower_branch(op: cf.Branch, new: Converter) -> Replacement:
    arguments = _passed_to(op.dest, op.dest_operands, new)
    return llvm.Br.create(arguments, attrs=op.attrs, successors=op.successors)


@lowerings.on(cf.CondBranch, cf.Switch)
def lower_choice(op: Operation, new: Converter) -> Replacement:
    """The llvm ops have the same operands and attributes."""
    for edge, block in enumerate(op.successors):
        _passed_to(block, op.successor_operands(edge), new)
    kind = llvm.CondBr if isinstance(op, cf.CondBranch) else llvm.Switch
    return kind.create(new.all(op.operands), attrs=op.attrs, successors=op.successors)


@lowerings.on(cf.Assert)
def lower_assert(op: cf.Assert, new: Converter) -> Replacement:
    block, rest = new.split_off_start(op), op.block
    failure = new.add_block(block.region)
    print_string(new, "assert_msg", op.msg, "puts")
    call_external(new, "abort", [])
    new.insert(llvm.Unreachable())
    new.at_end(block)
    return llvm.CondBr(new[op.arg], rest, (), failure)


class ConvertCfToLLVM(
    LowerIndicesToLLVM, name="convert-cf-to-llvm", consumes="cf", produces="llvm"
):
    """Lower branches and assertions.

    Lowers branches, with the arguments of the blocks that they reach, and assertions.
    """

    display_name = "ConvertControlFlowToLLVMPass"
    lowerings = lowerings
    converts_late_types = True

    def restrict(self, target: Target) -> None:
        target.legal(Operation).illegal("cf")
