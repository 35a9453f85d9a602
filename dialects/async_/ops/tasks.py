"""Starting tasks and waiting for them."""

from __future__ import annotations

from pyopt.define import (
    Op,
    attribute,
    attrs,
    operand,
    optional_attribute,
    optional_result,
    region,
    result,
    results,
    variadic,
)
from pyopt.define.types import any_type, index
from pyopt.dialects.async_.types import (
    TOKEN,
    ValueType,
    future,
    future_or_token,
    group,
    payload,
    token,
)
from pyopt.hints import Sequence
from pyopt.interfaces import functions
from pyopt.interfaces.concurrency import Detached
from pyopt.ir import (
    ALLOCATION_SCOPE,
    PURE,
    RECURSIVE_EFFECTS,
    RETURN_LIKE,
    TERMINATOR,
    DictionaryAttr,
    FunctionType,
    Region,
    SymbolTables,
    Type,
    Value,
)


def _payloads(types: Sequence[Type]) -> list[Type]:
    return [payload(type) for type in types if type is not TOKEN]


class Execute(Detached, name="async.execute", traits=ALLOCATION_SCOPE | RECURSIVE_EFFECTS):
    """Runs its region as a task, once its dependencies and operands are ready."""

    dependencies: Sequence[Value] = variadic(token, default=())
    body_operands: Sequence[Value] = variadic(future_or_token, name="bodyOperands", default=())
    token: Value = result(token, hint="token")
    futures: Sequence[Value] = results(future, name="bodyResults", hint="bodyResults")
    body: Region = region(name="bodyRegion", blocks=1)
    implicit_terminator = "async.yield"

    def after_construction(self) -> None:
        body = self.body.add_block([payload(value.type) for value in self.body_operands])
        if not self.futures:
            body.append(Yield())

    def verify_regions(self) -> None:
        block = self.body.entry
        if block.argument_types != [payload(value.type) for value in self.body_operands]:
            raise self.error(
                "async body region argument types do not match the execute operation arguments "
                "types"
            )
        if block.terminator.operand_types != _payloads(self.types):
            raise block.terminator.error(
                "operand types do not match the types returned from the parent ExecuteOp"
            )


class Yield(Op, name="async.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends a task with its values."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "($values^ `:` type($values))? attr-dict"
    parents = ("async.execute",)


class Func(functions.Function, name="async.func"):
    """A function that returns to its caller when it first has to wait."""

    sym_name: str = attribute(attrs.string)
    function_type: FunctionType = attribute(attrs.function_type)
    sym_visibility: str | None = optional_attribute(attrs.string)
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    body: Region = region()
    default_dialect = "async"

    def verify_types(self) -> None:
        if not self.result_types:
            raise self.error("result is expected to be at least of size 1, but got 0")
        for position, type in enumerate(self.result_types):
            if type is not TOKEN and not isinstance(type, ValueType):
                raise self.error(
                    f"result type must be async value type or async token type, but got '{type}'"
                )
            if type is TOKEN and position:
                raise self.error(
                    " results' (optional) async token type is expected to appear as the 1st "
                    f"return value, but got {position + 1}"
                )


class Return(Op, name="async.return", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Makes the results of an `async.func` ready."""

    values: Sequence[Value] = variadic(any_type, default=())
    syntax = "attr-dict ($values^ `:` type($values))?"
    parents = ("async.func",)

    def verify(self) -> None:
        assert isinstance(self.parent_op, Func)
        if self.operand_types != _payloads(self.parent_op.result_types):
            raise self.error("operand types do not match the types returned from the parent FuncOp")


class Call(functions.Call, name="async.call"):
    """Calls an `async.func`."""

    callee: str = attribute(attrs.flat_symbol_ref)
    arguments: Sequence[Value] = variadic(any_type, default=())
    arg_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    res_attrs: Sequence[DictionaryAttr] | None = optional_attribute(attrs.dictionary_array)
    outputs: Sequence[Value] = results(future_or_token)
    syntax = "$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)"

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        if not isinstance(symbols.lookup(self, self.callee), Func):
            raise self.error(f"'{self.callee}' does not reference a valid async function")
        functions.verify_call(self, self.callee, symbols, Func)


class Await(Op, name="async.await"):
    """Waits for a token, or for a value, which it gives."""

    operand: Value = operand(future_or_token)
    value: Value | None = optional_result(any_type)
    syntax = "$operand `:` custom<awaited>(type($operand), type($value)) attr-dict"

    def infer_types(self) -> list[Type]:
        return _payloads([self.operand.type])

    def verify_types(self) -> None:
        due = self.infer_types()
        if self.types and not due:
            raise self.error("awaiting on a token must have empty result")
        if self.types != due:
            found = ", ".join(map(str, self.types))
            raise self.error(f"result type '{found}' does not match async value type '{due[0]}'")


class CreateGroup(Op, name="async.create_group", traits=PURE):
    """A group that is ready once `size` tokens have been added and are ready."""

    size: Value = operand(index)
    result: Value = result(group)
    syntax = "$size `:` type($result) attr-dict"


class AddToGroup(Op, name="async.add_to_group"):
    """Adds to a group, and gives the number of those added before."""

    member: Value = operand(future_or_token, name="operand")
    group: Value = operand(group)
    rank: Value = result(index)
    syntax = "$member `,` $group `:` type($member) attr-dict"


class AwaitAll(Op, name="async.await_all"):
    """Waits for a group."""

    operand: Value = operand(group)
    syntax = "$operand attr-dict"
