"""Intrinsics that tell the optimiser or the debugger something, and traps."""

from __future__ import annotations

from pyopt.define import AttrConstraint, Same, attribute, attrs, operand, result, variadic
from pyopt.define.types import any_type, i1, i32, signless_integer
from pyopt.dialects.llvm.constraints import compatible, floats, named, pointer
from pyopt.dialects.llvm.intrinsics.base import CALL_SYNTAX, Intrinsic
from pyopt.dialects.llvm.ops.functions import WithBundles
from pyopt.hints import Sequence
from pyopt.ir import F64, PURE, Attribute, FloatAttr, Value

_ANY = Same(any_type)
_FLOATS = Same(floats)
_INTEGER = Same(signless_integer)
_LIKELY = Same(signless_integer, "failed to verify that all of {val, expected, res} have same type")
_POINTER = Same(pointer)
_TEXT = Same(pointer)
_PROBABILITY = AttrConstraint(
    "64-bit float attribute", FloatAttr, lambda number: number.type is F64, value_type=F64
)


class _Condition(Intrinsic):
    cond: Value = operand(i1)


class Assume(WithBundles, _Condition, name="llvm.intr.assume"):
    """Promises that a condition holds, and what its bundles say."""

    syntax = """$cond ``
        custom<assumed>($op_bundle_operands, type($op_bundle_operands), $op_bundle_tags)
        `:` type($cond) attr-dict"""


class Expect(Intrinsic, name="llvm.intr.expect", traits=PURE):
    """`val`, which is probably `expected`."""

    val: Value = operand(_INTEGER)
    expected: Value = operand(_INTEGER)
    result: Value = result(_INTEGER, name="res")
    overloads = "0"
    syntax = "$val `,` $expected attr-dict `:` type($val)"


class ExpectWithProbability(Intrinsic, name="llvm.intr.expect.with.probability", traits=PURE):
    """`val`, which is `expected` with the probability `prob`."""

    val: Value = operand(_LIKELY)
    expected: Value = operand(_LIKELY)
    prob: FloatAttr = attribute(_PROBABILITY)
    result: Value = result(_LIKELY, name="res")
    overloads = "0"
    syntax = "$val `,` $expected `,` $prob attr-dict `:` type($val)"


class ArithmeticFence(Intrinsic, name="llvm.intr.arithmetic.fence", traits=PURE):
    """`value`, across which fast math may not reassociate."""

    value: Value = operand(_FLOATS, name="in")
    result: Value = result(_FLOATS, name="res")
    syntax = CALL_SYNTAX
    is_newer = True


class FakeUse(Intrinsic, name="llvm.intr.fake.use"):
    """Keeps values alive for the debugger."""

    args: Sequence[Value] = variadic(compatible)
    syntax = "$args attr-dict `:` type($args)"
    is_newer = True


class IsConstant(Intrinsic, name="llvm.intr.is.constant", traits=PURE):
    """Whether the optimiser finds `val` to be constant."""

    val: Value = operand(compatible)
    result: Value = result(i1, name="res")
    overloads = "0"


class SSACopy(Intrinsic, name="llvm.intr.ssa.copy", traits=PURE):
    """Its operand, as a value of its own."""

    operand: Value = operand(_ANY)
    result: Value = result(_ANY, name="res")
    overloads = "0"
    syntax = "$operand attr-dict `:` type($operand)"


class NoAliasScopeDecl(Intrinsic, name="llvm.intr.experimental.noalias.scope.decl"):
    """Marks where an alias scope starts."""

    scope: Attribute = attribute(named("alias_scope", "LLVM dialect alias scope"))
    syntax = "$scope attr-dict"


class Trap(Intrinsic, name="llvm.intr.trap"):
    """Stops the program."""

    syntax = "attr-dict"


class DebugTrap(Intrinsic, name="llvm.intr.debugtrap"):
    """Stops in the debugger."""

    syntax = "attr-dict"


class UBSanTrap(Intrinsic, name="llvm.intr.ubsantrap"):
    """Stops the program, with a code for the check that failed."""

    failure_kind: int = attribute(attrs.i8, name="failureKind")
    syntax = "custom<failure_kind>($failure_kind) attr-dict"


class _Annotated(Intrinsic):
    """A value with a text, and the file and line that it comes from."""

    val: Value = operand(pointer)
    annotation: Value = operand(_TEXT)
    file_name: Value = operand(_TEXT, name="fileName")
    line: Value = operand(i32)


class VarAnnotation(_Annotated, name="llvm.intr.var.annotation"):
    """Attaches a text to a local variable."""

    arguments: Value = operand(_TEXT, name="attr")
    overloads = "0 1"


class PtrAnnotation(_Annotated, name="llvm.intr.ptr.annotation"):
    """A pointer with a text attached."""

    val: Value = operand(_POINTER, name="ptr")
    arguments: Value = operand(_TEXT, name="attr")
    result: Value = result(_POINTER, name="res")
    overloads = "r 2"


class Annotation(_Annotated, name="llvm.intr.annotation"):
    """An integer with a text attached."""

    val: Value = operand(_INTEGER, name="integer")
    result: Value = result(_INTEGER, name="res")
    overloads = "r 2"
