"""--wrap-emitc-func-in-class."""

from __future__ import annotations

from pyopt.dialects import emitc
from pyopt.ir import FunctionType, Operation
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter


class WrapFuncInClass(Pass, name="wrap-emitc-func-in-class"):
    """Turn each function into a class, with its arguments as fields and its body as `execute`."""

    display_name = "WrapFuncInClassPass"

    def run(self, op: Operation) -> None:
        rw = Rewriter()
        for function in op.find(emitc.Func):
            if not function.is_declaration:
                with rw.before(function), rw.located(function.location):
                    _wrap(function, rw)


def _wrap(function: emitc.Func, rw: Rewriter) -> None:
    rw.add_block(rw.insert(emitc.Class(f"{function.sym_name}Class")).body)
    arguments, entry = function.body.arguments, function.body.entry
    for argument, attrs in zip(arguments, function.argument_attrs()):
        rw.insert(emitc.Field(f"fieldName{argument.index}", argument.type, attrs=attrs))
    execute = rw.insert(emitc.Func("execute", FunctionType([], function.result_types)))
    execute.body.take_blocks(function.body)
    with rw.at_start(entry):
        for argument in arguments:
            field = emitc.GetField(f"fieldName{argument.index}", type=argument.type)
            argument.replace_uses(rw.emit(field))
    entry.erase_arguments(range(len(arguments)))
    function.erase()
