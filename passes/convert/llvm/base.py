"""What the passes that lower to llvm have in common."""

from __future__ import annotations

from pyopt.builtin import UnrealizedCast
from pyopt.dialects.llvm.sizes import Sizes, sizes_at
from pyopt.hints import ClassVar, TypeVar
from pyopt.ir import Operation
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Converter, PatternSet, Target, convert

PassT = TypeVar("PassT", bound=Pass)


class LowerToLLVM(Pass):
    """Applies `lowerings`. If its table entry says what it consumes, --convert-to-llvm does too."""

    lowerings: ClassVar[PatternSet]

    follows_layout = False
    """Whether to follow all of the data layout. By default each follows as much as in MLIR."""

    converts_late_types: ClassVar[bool] = False
    """Whether it knows the types in `late_types`. Most passes of MLIR do not."""

    def sizes(self, op: Operation) -> Sizes:
        return sizes_at(op) if self.follows_layout else sizes_at(op, ())

    def index_width(self, op: Operation) -> int:
        return self.sizes(op).index_width

    def types(self, op: Operation) -> LLVMTypes:
        return LLVMTypes(self.index_width(op), self.sizes(op))

    def chosen_lowerings(self) -> PatternSet:
        """`lowerings`, and those that this pass applies only when it runs by itself."""
        return self.lowerings

    def restrict(self, target: Target) -> None:
        """Says more about which ops may stay. By default, those that cannot be lowered do."""

    def run(self, op: Operation) -> None:
        target = Target().legal("llvm", UnrealizedCast)
        self.restrict(target)
        types = self.types(op)
        types.converts_late_types = self.converts_late_types or self.follows_layout
        convert(op, self.chosen_lowerings(), target, types, options=self)


class LowerIndicesToLLVM(LowerToLLVM):
    """A lowering whose user can choose the width of `index`."""

    index_bitwidth: int = option(default=0, minimum=0, help="The width of index; 0 means 64.")

    def index_width(self, op: Operation) -> int:
        return self.index_bitwidth or super().index_width(op)


class LowerDescriptorsToLLVM(LowerToLLVM):
    """A lowering that makes descriptors, whose fields are as wide as the layout says."""

    index_bitwidth: int = option(
        default=0, minimum=0, help="The width of index; 0 means that of the data layout."
    )

    def index_width(self, op: Operation) -> int:
        return self.index_bitwidth or sizes_at(op).index_width


def given_options(new: Converter, kind: type[PassT]) -> PassT | None:
    """The running pass, or one of those that a script has configured, if it is of this kind."""
    given = new.options if isinstance(new.options, list) else [new.options]
    return next((each for each in given if isinstance(each, kind)), None)


def options_of(new: Converter, kind: type[PassT]) -> PassT:
    """As `given_options` or, where another pass borrows its lowerings, the defaults."""
    return given_options(new, kind) or kind()
