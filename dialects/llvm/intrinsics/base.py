"""What all intrinsics share: how each is called in LLVM IR."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects.llvm.types import StructType
from pyopt.hints import ClassVar
from pyopt.ir import Attribute, Type, Value
from pyopt.ir.fields import GROUPS, OperandField

CALL_SYNTAX = "`(` operands `)` attr-dict `:` functional-type(operands, results)"


class Intrinsic(Op):
    """An op that is a call of one of LLVM's intrinsic functions."""

    overloads: ClassVar[str] = ""
    """Whose types end its name: `r` is the result, `r1` a field of it, `2` an argument."""
    is_newer: ClassVar[bool] = False
    """Whether MLIR 22 lacks the op, and so imports the call as an `llvm.call_intrinsic`."""

    @property
    def llvm_name(self) -> str:
        """The name of the function, without the types of its overloads."""
        return "llvm." + self.name.removeprefix("llvm.intr.")

    def llvm_arguments(self) -> list[Value | Attribute]:
        """The operands and the required attributes, in the order declared.

        An `alignment` is none of them: in LLVM IR it is an attribute of the address.
        """
        arguments: list[Value | Attribute] = []
        for field in self.definition.layout.ordered:
            if isinstance(field, OperandField) and field.arity != GROUPS:
                arguments += field.values(self)
            elif field.is_required and field.mlir_name != "alignment":
                arguments.append(self.attr_table[field.mlir_name])
        return arguments

    def overloaded_types(self) -> list[Type]:
        arguments = self.llvm_arguments()
        types: list[Type | None] = []
        for place in self.overloads.split():
            if place.isdigit():
                types.append(arguments[int(place)].type)
            elif place != "r" and isinstance(self.type, StructType):
                types += self.type.fields[int(place[1:]) :][:1]
            else:
                types.append(self.type)
        return [type for type in types if type is not None]
