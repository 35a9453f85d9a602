"""What the passes that lower to llvm have in common."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.hints import ClassVar, TypeVar
from pyopt.ir import Operation
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Converter, PatternSet, Target, convert

PassT = TypeVar("PassT", bound=Pass)


class LowerToLLVM(Pass):
    """Applies `lowerings`. If its table entry says what it consumes, --convert-to-llvm does too."""

    lowerings: ClassVar[PatternSet]

    def types(self) -> LLVMTypes:
        return LLVMTypes()

    def restrict(self, target: Target) -> None:
        """Says more about which ops may stay. By default, those that cannot be lowered do."""

    def run(self, op: Operation) -> None:
        target = Target().legal("llvm", UnrealizedCast)
        self.restrict(target)
        convert(op, self.lowerings, target, self.types(), options=self)


class LowerIndicesToLLVM(LowerToLLVM):
    """A lowering whose user can choose the width of `index`."""

    index_bitwidth: int = option(default=0, minimum=0, help="The width of index; 0 means 64.")

    def types(self) -> LLVMTypes:
        return LLVMTypes(self.index_bitwidth)


def options_of(new: Converter, kind: type[PassT]) -> PassT:
    """The running pass or, where another pass borrows its lowerings, its default options."""
    return new.options if isinstance(new.options, kind) else kind()
