"""What kernels need of the C library: printing, and reporting a fault."""

from __future__ import annotations

from string import Formatter

from pyopt.dialects import arith, gpu, llvm, scf
from pyopt.hints import Sequence
from pyopt.ir import (
    F64,
    I1,
    I8,
    I32,
    I64,
    INDEX,
    FloatType,
    Operation,
    StringAttr,
    SymbolTable,
    Value,
)
from pyopt.ir.types import is_unsigned
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Failure, Failures

FAULT = "pyopt.fault"
"""Names the exception, on a call of `dprintf` that is followed by one of `exit`."""

_SIGNATURES = {
    "printf": llvm.FunctionType(I32, (llvm.PTR,), True),
    "dprintf": llvm.FunctionType(I32, (I32, llvm.PTR), True),
    "exit": llvm.FunctionType(llvm.VOID, (I32,)),
}
_STDERR = 2


class Library:
    """Declares in a module what its calls need."""

    def __init__(self, symbols: SymbolTable) -> None:
        self._symbols = symbols
        self._texts: dict[str, str] = {}

    def call(self, b: Builder, name: str, arguments: Sequence[Value]) -> Operation:
        type = _SIGNATURES[name]
        if self._symbols.get(name) is None:
            self._symbols.add(llvm.Func(name, type))
        variadic = type if type.is_variadic else None
        call = llvm.Call(
            callee=name, callee_operands=arguments, var_callee_type=variadic, types=type.results
        )
        return b.insert(call)

    def text(self, b: Builder, text: str) -> Value:
        if text not in self._texts:
            array = llvm.ArrayType(I8, len(text.encode("utf-8", "surrogateescape")) + 1)
            name, value = f"kernel.text.{len(self._texts)}", StringAttr(text + "\0")
            variable = llvm.Global(array, name, "private", value, constant=True)
            self._texts[text] = self._symbols.add(variable)
        return b.emit(llvm.AddressOf(self._texts[text], type=llvm.PTR))

    def print(self, b: Builder, op: gpu.Printf) -> None:
        self.call(b, "printf", [self.text(b, op.format), *[_promoted(b, arg) for arg in op.args]])

    def require(self, b: Builder, holds: Value, failure: Failure, numbers: Sequence[Value]) -> None:
        """Unless `holds`, prints the failure, whose message has fields for `numbers`, and exits."""
        place = failure.location.file_position()
        form = f"{place.filename}:{place.line}:{place.column}: error: " if place else "error: "
        form, shown = form.replace("%", "%%"), []
        for text, field, _, _ in Formatter().parse(failure.message):
            form += text.replace("%", "%%") + ("%ld" if field else "")
            shown += [numbers[int(field)]] if field else []
        fails = b.emit(arith.XOrI(holds, arith.constant(b, 1, I1)))
        with b.at_start(b.insert(scf.If(fails, types=())).then_block):
            arguments = [arith.constant(b, _STDERR, I32), self.text(b, form + "\n")]
            report = self.call(b, "dprintf", arguments + [_promoted(b, value) for value in shown])
            self.call(b, "exit", [arith.constant(b, 1, I32)])
        report.set_attr(FAULT, StringAttr(failure.error.__name__))


def _promoted(b: Builder, value: Value) -> Value:
    """As C passes it to a variadic function."""
    type = value.type
    if type is INDEX:
        return b.emit(arith.IndexCast(value, type=I64))
    if isinstance(type, FloatType):
        return b.emit(arith.ExtF(value, type=F64)) if type.width < 64 else value
    value = arith.with_signedness(b, value, arith.signless(type))
    extend = arith.ExtUI if type is I1 or is_unsigned(type) else arith.ExtSI
    return b.emit(extend(value, type=I32)) if type.width < 32 else value


class ThreadFailures(Failures):
    """Makes the checks in a kernel say which thread has failed."""

    def __init__(self, library: Library) -> None:
        self._library = library

    def require(self, b: Builder, holds: Value, failure: Failure, *numbers: Value) -> None:
        ids = [b.emit(query(axis)) for query in (gpu.ThreadId, gpu.BlockId) for axis in gpu.AXES]
        message = f"{failure.message}, in {thread_fields(len(numbers))}"
        located = Failure(failure.error, failure.location, message)
        self._library.require(b, holds, located, [*numbers, *ids])


def thread_fields(first: int) -> str:
    """The part of a message that shows six numbers, from the one at `first`."""
    return "thread ({}, {}, {}) of block ({}, {}, {})".format(
        *[f"{{{first + n}}}" for n in range(6)]
    )
