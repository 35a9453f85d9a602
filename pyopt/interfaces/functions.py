"""Functions and calls."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.hints import Sequence
from pyopt.interfaces.symbols import Symbol
from pyopt.ir import (
    AFFINE_SCOPE,
    ALLOCATION_SCOPE,
    FUNCTION,
    ISOLATED,
    Attribute,
    Block,
    FunctionType,
    Operation,
    Region,
    SymbolRefAttr,
    SymbolTables,
    Type,
    TypeAttr,
    Value,
)
from pyopt.ir.dialect import find_dialect
from pyopt.ir.functions import (
    ARGUMENT_ATTRS,
    RESULT_ATTRS,
    check_call,
    check_entry_block,
    check_return,
    function_type,
    signature_attribute,
    signature_attrs,
)


class Function(Symbol, traits=FUNCTION | ISOLATED | AFFINE_SCOPE | ALLOCATION_SCOPE):
    """A symbol with a signature in `function_type` and one region, empty if it is external."""

    @property
    def argument_types(self) -> Sequence[Type]:
        return function_type(self).inputs

    @property
    def result_types(self) -> Sequence[Type]:
        return function_type(self).results

    def set_signature(self, arguments: Sequence[Type], results: Sequence[Type]) -> None:
        """Changes the type alone: not the body, nor the attributes of arguments and results."""
        self.set_attr("function_type", TypeAttr(FunctionType(arguments, results)))

    @property
    def function_body(self) -> Region:
        return self.regions[0]

    @property
    def is_declaration(self) -> bool:
        return self.regions[0].is_empty

    def add_entry_block(self) -> Block:
        return self.function_body.add_block(self.argument_types, self.location)

    def argument_attrs(self) -> list[dict[str, Attribute]]:
        return signature_attrs(self, ARGUMENT_ATTRS, len(self.argument_types))

    def result_attrs(self) -> list[dict[str, Attribute]]:
        return signature_attrs(self, RESULT_ATTRS, len(self.result_types))

    def set_argument_attrs(self, dictionaries: Sequence[dict[str, Attribute]]) -> None:
        self.set_attr(ARGUMENT_ATTRS, signature_attribute(dictionaries))

    def set_result_attrs(self, dictionaries: Sequence[dict[str, Attribute]]) -> None:
        self.set_attr(RESULT_ATTRS, signature_attribute(dictionaries))

    def verify(self) -> None:
        if ARGUMENT_ATTRS in self.attr_table:
            self._verify_attrs("argument", self.argument_attrs(), len(self.argument_types))
        if RESULT_ATTRS in self.attr_table:
            self._verify_attrs("result", self.result_attrs(), len(self.result_types))
        self.verify_body()

    def verify_body(self) -> None:
        """Checks the arguments of the entry block against the signature."""
        check_entry_block(self, self.argument_types)

    def _verify_attrs(self, role: str, dictionaries: list[dict[str, Attribute]], due: int) -> None:
        if len(dictionaries) != due:
            raise self.error(
                f"expects {role} attribute array to have the same number of elements as the number "
                f"of function {role}s, got {len(dictionaries)}, but expected {due}"
            )
        for index, entries in enumerate(dictionaries):
            for name, value in entries.items():
                if "." not in name:
                    raise self.error(f"{role}s may only have dialect attributes")
                dialect = find_dialect(name.partition(".")[0])
                if dialect is not None and dialect.verify_signature_attribute is not None:
                    dialect.verify_signature_attribute(self, index, role == "result", name, value)


class Call(Op):
    """An op that calls a function. By default it names it in `callee`, or else takes it first."""

    @property
    def call_target(self) -> SymbolRefAttr | Value:
        callee = self.attr("callee")
        return callee if isinstance(callee, SymbolRefAttr) else self.uses[0].value

    @property
    def call_arguments(self) -> Sequence[Value]:
        return self.operands[isinstance(self.call_target, Value) :]

    def set_call_arguments(self, values: Sequence[Value]) -> None:
        """Of a direct call, whose first field of operands they are."""
        self.definition.layout.operands[0].set(self, list(values))

    def resolve(self, symbols: SymbolTables) -> Function | None:
        """The function that is called, if the call is direct."""
        target = self.call_target
        found = None if isinstance(target, Value) else symbols.lookup(self, target)
        return found if isinstance(found, Function) else None


def verify_return(op: Operation, verb: str = "return") -> None:
    """Checks the operands of a terminator against the function that it is in."""
    function = op.parent_op
    assert isinstance(function, Function)
    check_return(op, function, function.result_types, verb)


def verify_call(op: Operation, callee: str, symbols: SymbolTables, kind: type[Function]) -> None:
    """Checks a direct call of a function of this `kind`."""
    function = symbols.lookup(op, callee)
    if not isinstance(function, kind):
        raise op.error(f"'{callee}' does not reference a valid function")
    check_call(op, function.argument_types, function.result_types)
