"""--convert-nvvm-to-llvm."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.nvvm.ops.base import Instruction
from pyopt.ir import I16, I32, Value
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.rewrite import Converter, PatternSet, Replacement

lowerings = PatternSet()


def _constraint(value: Value) -> str:
    """The letter that asks LLVM for a number, or for a register of the right kind."""
    if isinstance(value.producer, llvm.Constant):
        return "n"
    return {I16: "h", I32: "r", llvm.PointerType(3): "r"}.get(value.type, "l")


@lowerings.on(Instruction)
def lower_to_assembly(op: Instruction, new: Converter) -> Replacement:
    if not (text := op.ptx):
        return None
    letters = [_constraint(value) for value in op.operands]
    if getattr(op, "predicate", None):
        text, letters[-1] = f"@${len(letters) - 1} {text}", "b"
    return llvm.InlineAsm(
        op.operands, text, ",".join(letters), has_side_effects=True, asm_dialect="att", types=[]
    )


class ConvertNVVMToLLVM(LowerToLLVM, name="convert-nvvm-to-llvm", consumes="nvvm", produces="llvm"):
    """Write as inline PTX the ops that have a predicate, or no intrinsic."""

    display_name = "ConvertNVVMToLLVMPass"
    lowerings = lowerings
