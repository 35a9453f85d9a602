"""What the ops of the spirv dialect have in common."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import ClassVar, TypeVar
from pyopt.ir import FUNCTION, SYMBOL_TABLE
from pyopt.ir.classes import op_subclass


class Instruction(Op):
    """An op that is one instruction of SPIR-V."""

    opcode: ClassVar[int] = 0
    instruction_set: ClassVar[str] = ""
    """The extended set in which `opcode` counts, if any."""
    always_needs: ClassVar[tuple[str, ...]] = ()

    def needs(self) -> list[str]:
        """What a device must offer to run the op, its types apart: see `environment`."""
        return list(self.always_needs)


class InFunction(Op):
    def verify(self) -> None:
        scope = self.parent_op
        while scope and not scope.has_trait(FUNCTION) and not scope.has_trait(SYMBOL_TABLE):
            scope = scope.parent_op
        if scope is None or not scope.has_trait(FUNCTION):
            raise self.error("failed to verify that op must appear in a function-like op's block")


class InModule(Op):
    def verify(self) -> None:
        if self.parent_op is None or not self.parent_op.has_trait(SYMBOL_TABLE):
            raise self.error("failed to verify that op must appear in a module-like op's block")


T = TypeVar("T", bound=Instruction)

_SETS = {"GL": ("GLSL.std.450", "Shader"), "CL": ("OpenCL.std", "Kernel")}


def instruction(family: type[T], name: str, opcode: int, *needs: str, traits: int = 0) -> type[T]:
    """Declares an op that adds no field to its family. The class of `CL.s_max` is `CLSMax`."""
    extended = _SETS.get(name.partition(".")[0], ("",))
    members = {
        "__doc__": family.__doc__,
        "opcode": opcode,
        "instruction_set": extended[0],
        "always_needs": (*family.always_needs, *extended[1:], *needs),
    }
    title = "".join([word[0].upper() + word[1:] for word in name.replace("_", ".").split(".")])
    return op_subclass(title, (family,), members, name=f"spirv.{name}", traits=traits)
