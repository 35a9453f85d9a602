"""Calls that may unwind, and what catches and resumes the unwinding."""

from __future__ import annotations

from pyopt.define import attrs, flag, operand, optional_attribute, result, successor, variadic
from pyopt.dialects.llvm.constraints import compatible
from pyopt.dialects.llvm.ops.casts import Bitcast
from pyopt.dialects.llvm.ops.constants import AddressOf, Zero
from pyopt.dialects.llvm.ops.control import verify_weights
from pyopt.dialects.llvm.ops.functions import CallSite, Func, FunctionWide, WithBundles
from pyopt.dialects.llvm.types import ArrayType
from pyopt.hints import Sequence
from pyopt.ir import TERMINATOR, Block, Value


class _Unwinding(CallSite):
    normal_dest: Block = successor(forwards="normal_dest_operands", kw_only=True)
    normal_dest_operands: Sequence[Value] = variadic(
        compatible, name="normalDestOperands", default=()
    )
    unwind_dest: Block = successor(forwards="unwind_dest_operands", kw_only=True)
    unwind_dest_operands: Sequence[Value] = variadic(
        compatible, name="unwindDestOperands", default=()
    )


class Invoke(WithBundles, _Unwinding, name="llvm.invoke", traits=TERMINATOR):
    """Calls a function, then goes to one block if it returns and to another if it unwinds."""

    branch_weights: Sequence[int] | None = optional_attribute(attrs.dense_i32_array)

    def verify(self) -> None:
        verify_weights(self, self.branch_weights)
        first = self.unwind_dest.first
        if first is None:
            raise self.plain_error("must have at least one operation in unwind destination")
        if not isinstance(first, Landingpad):
            raise self.plain_error(
                "first operation in unwind destination should be a llvm.landingpad operation"
            )


def _verify_exception_type(
    op: FunctionWide, function: Func, seen: dict[object, object], value: Value, role: str
) -> None:
    if seen.setdefault("exception type", value.type) is not value.type:
        raise function.plain_error(
            f"'{op.name}' should have a consistent {role} type inside a function"
        )


class Landingpad(FunctionWide, name="llvm.landingpad"):
    """The exception that is unwinding. A clause that is an array filters; any other catches."""

    cleanup: bool = flag()
    clauses: Sequence[Value] = variadic(compatible, default=())
    result: Value = result(compatible, name="res")

    def verify_within(self, function: Func, seen: dict[object, object]) -> None:
        _verify_exception_type(self, function, seen, self.result, "result")

    def verify(self) -> None:
        function = self.enclosing(Func)
        if function is not None and function.personality is None:
            raise self.plain_error("llvm.landingpad needs to be in a function with a personality")
        if not self.cleanup and not self.clauses:
            raise self.plain_error(
                "landingpad instruction expects at least one clause or cleanup attribute"
            )
        for index, clause in enumerate(self.clauses):
            source = clause.producer
            if isinstance(clause.type, ArrayType) or isinstance(source, Zero | AddressOf):
                continue
            if not isinstance(source, Bitcast):
                raise self.plain_error(
                    f"clause #{index} is not a known constant - null, addressof, bitcast"
                )
            if not isinstance(source.arg.producer, AddressOf):
                raise self.plain_error("constant clauses expected").note(
                    "global addresses expected as operand to bitcast used in clauses for "
                    "landingpad",
                    source.location,
                )


class Resume(FunctionWide, name="llvm.resume", traits=TERMINATOR):
    """Goes on unwinding with an exception that a `landingpad` gave."""

    value: Value = operand(compatible)
    syntax = "$value attr-dict `:` type($value)"

    def verify_within(self, function: Func, seen: dict[object, object]) -> None:
        _verify_exception_type(self, function, seen, self.value, "input")
