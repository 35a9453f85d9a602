"""The vector-predicated intrinsics: instructions that apply to the first `evl` lanes, by a mask."""

from __future__ import annotations

from pyopt.define import TypeConstraint, operand, result
from pyopt.define.types import i1, i32, signless_integer
from pyopt.dialects.llvm.constraints import compatible, floating, pointer, vector, vector_of
from pyopt.dialects.llvm.intrinsics.base import Intrinsic
from pyopt.hints import Sequence
from pyopt.ir import PURE, Operation, Type, Value, create_operation
from pyopt.ir.classes import op_subclass
from pyopt.ir.dialect import find_op

_INTEGERS = vector_of(signless_integer)
_FLOATS = vector_of(floating)
_MASK = vector_of(i1)


def predicated(mnemonic: str, operands: Sequence[Value], type: Type) -> Operation:
    """A new `llvm.intr.vp.<mnemonic>`. These ops have no class names."""
    definition = find_op(f"llvm.intr.vp.{mnemonic}")
    assert definition is not None
    return create_operation(definition, operands, [type], None, (), ())


def _define(
    mnemonics: str,
    overloads: str,
    *,
    prefix: str = "vp.",
    traits: int = PURE,
    **operands: TypeConstraint,
) -> None:
    """Ops with these operands, then a mask unless they have a condition, then the length."""
    operands |= {"evl": i32} if "cond" in operands else {"mask": _MASK, "evl": i32}
    members = {name: operand(constraint) for name, constraint in operands.items()}
    members["overloads"] = overloads
    if mnemonics != "store":
        members["result"] = result(compatible, name="res")
    family = op_subclass("Predicated", (Intrinsic,), members, traits=traits)
    for mnemonic in mnemonics.split():
        name = prefix + mnemonic
        op_subclass(name, (family,), {}, name=f"llvm.intr.{name}")


_define(
    "add sub mul sdiv udiv srem urem ashr lshr shl or and xor smax smin umax umin",
    "r",
    lhs=_INTEGERS,
    rhs=_INTEGERS,
)
_define("fadd fsub fmul fdiv frem", "r", lhs=_FLOATS, rhs=_FLOATS)
_define("fneg", "r", value=_FLOATS)
_define("fmuladd fma", "r", a=_FLOATS, b=_FLOATS, c=_FLOATS)
_define(
    "add mul and or xor smax smin umax umin",
    "1",
    prefix="vp.reduce.",
    start=signless_integer,
    value=_INTEGERS,
)
_define("fadd fmul fmax fmin", "1", prefix="vp.reduce.", start=floating, value=_FLOATS)
_define("select merge", "1", cond=_MASK, true_value=vector, false_value=vector)
_define("trunc zext sext uitofp sitofp inttoptr", "r 0", source=_INTEGERS)
_define("fptrunc fpext fptoui fptosi", "r 0", source=_FLOATS)
_define("ptrtoint", "r 0", source=vector_of(pointer))

_STRIDED = "experimental.vp.strided."
_define("load", "r 0", traits=0, ptr=pointer)
_define("store", "0 1", traits=0, value=vector, ptr=pointer)
_define("load", "r 0 1", prefix=_STRIDED, traits=0, ptr=pointer, stride=signless_integer)
_define(
    "store", "0 1 2", prefix=_STRIDED, traits=0, value=vector, ptr=pointer, stride=signless_integer
)
