"""What the ops of the dialect share."""

from __future__ import annotations

from pyopt.define import AttrConstraint, TypeConstraint
from pyopt.define.enums import Enum
from pyopt.define.types import exactly
from pyopt.dialects import llvm
from pyopt.hints import ClassVar
from pyopt.ir import I1, I16, I32, Attribute, Value, VectorType

i16 = exactly(I16, "16-bit signless integer")


class Instruction(llvm.Intrinsic):
    """An op that is a call of one of the intrinsics of LLVM's NVPTX back end."""

    since: ClassVar[int] = 0
    """The number of the first chip that has it, such as 80 for sm_80."""
    only: ClassVar[tuple[int, ...]] = ()
    """The only chips that have it, if it is not for later ones: 90 for sm_90a."""

    @property
    def llvm_name(self) -> str:
        return f"llvm.{self.name}"

    @property
    def ptx(self) -> str:
        """The assembly that --convert-nvvm-to-llvm makes of it, with `$0` for the first operand.

        Empty if the intrinsic serves, which it never does for an op with a predicate.
        """
        return ""

    def llvm_arguments(self) -> list[Value | Attribute]:
        """Keywords and switches are a part of the name."""
        return [
            item
            for item in super().llvm_arguments()
            if isinstance(item, Value) or item.type not in (None, I1)
        ]

    def runs_on(self, version: int, suffix: str) -> bool:
        """Whether a chip has it. That of sm_90a is 90 and "a"."""
        return suffix == "a" and version in self.only if self.only else version >= self.since


def keywords(
    name: str, mnemonic: str, summary: str, cases: str, is_bare: bool = False
) -> AttrConstraint:
    """Declares `#nvvm.mnemonic<case>`, or `#nvvm<mnemonic case>` if it `is_bare`."""
    syntax = "$value" if is_bare else "`<` $value `>`"
    return Enum(f"::mlir::NVVM::{name}", cases).as_attribute(f"nvvm.{mnemonic}", summary, syntax)


def words(*lengths: int, kind: str = "vector") -> TypeConstraint:
    return TypeConstraint(
        f"{kind} of 32-bit signless integer values of length {'/'.join(map(str, lengths))}",
        lambda type: type in [VectorType((length,), I32) for length in lengths],
    )
