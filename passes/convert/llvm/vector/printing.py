"""vector.print of scalars, strings and punctuation, as calls to the runtime library."""

from __future__ import annotations

from pyopt.dialects import arith, llvm, vector
from pyopt.ir import BF16, F16, F32, F64, I16, I64, INDEX, IntegerType, Value
from pyopt.passes.convert.llvm.runtime import call_external, print_string
from pyopt.passes.convert.llvm.vector.base import lowerings
from pyopt.rewrite import Converter, Replacement

_PRINTERS = {F16: "printF16", BF16: "printBF16", F32: "printF32", F64: "printF64"}


@lowerings.on(vector.Print)
def lower_print(op: vector.Print, new: Converter) -> Replacement:
    if op.source is not None and not _print_scalar(new, op.source):
        return None
    if op.string_literal is not None:
        print_string(new, "vector_print_str", op.string_literal)
    elif op.punctuation != "no_punctuation":
        call_external(new, f"print{op.punctuation.title()}", [])
    return []


def _print_scalar(new: Converter, source: Value) -> bool:
    """Returns whether the library can print a value of that type."""
    type, value = source.type, new[source]
    if type in _PRINTERS:
        bits = new.emit(llvm.Bitcast(value, type=I16)) if type.width == 16 else value
        call_external(new, _PRINTERS[type], [bits])
        return True
    if type is not INDEX and not (isinstance(type, IntegerType) and type.width <= 64):
        return False
    is_unsigned = not isinstance(type, IntegerType) or type.signedness == "u"
    if value.type is not I64:
        extend = arith.ExtUI if is_unsigned or type.width == 1 else arith.ExtSI
        value = new.emit(extend(value, type=I64))
    call_external(new, "printU64" if is_unsigned else "printI64", [value])
    return True
