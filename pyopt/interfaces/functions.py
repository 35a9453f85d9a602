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
    ArrayAttr,
    Attribute,
    Block,
    DictionaryAttr,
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

ARGUMENT_ATTRS = "arg_attrs"
RESULT_ATTRS = "res_attrs"


def signature_attrs(op: Operation, name: str, count: int) -> list[dict[str, Attribute]]:
    """The attributes of each of `count` arguments or results, which `op` keeps under `name`."""
    array = op.attr(name)
    if not isinstance(array, ArrayAttr):
        return [{} for _ in range(count)]
    return [dict(item.entries) if isinstance(item, DictionaryAttr) else {} for item in array.items]


def signature_attribute(dictionaries: Sequence[dict[str, Attribute]]) -> ArrayAttr | None:
    """The inverse of `signature_attrs`: None if all are empty."""
    return ArrayAttr([DictionaryAttr(d) for d in dictionaries]) if any(dictionaries) else None


class Function(Symbol, traits=FUNCTION | ISOLATED | AFFINE_SCOPE | ALLOCATION_SCOPE):
    """A symbol with a signature in `function_type` and one region, empty if it is external."""

    @property
    def argument_types(self) -> Sequence[Type]:
        return self._signature().inputs

    @property
    def result_types(self) -> Sequence[Type]:
        return self._signature().results

    def _signature(self) -> FunctionType:
        holder = self.attr("function_type")
        assert isinstance(holder, TypeAttr)
        assert isinstance(holder.value, FunctionType)
        return holder.value

    def set_signature(self, arguments: Sequence[Type], results: Sequence[Type]) -> None:
        """Changes the type alone: not the body, nor the attributes of arguments and results."""
        self.set_attr("function_type", TypeAttr(FunctionType(arguments, results)))

    @property
    def function_body(self) -> Region:
        return self.regions[0]

    @property
    def is_declaration(self) -> bool:
        return self.function_body.is_empty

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
        if self.attr(ARGUMENT_ATTRS) is not None:
            self._verify_attrs("argument", self.argument_attrs(), len(self.argument_types))
        if self.attr(RESULT_ATTRS) is not None:
            self._verify_attrs("result", self.result_attrs(), len(self.result_types))
        self.verify_body()

    def verify_body(self) -> None:
        """Checks the arguments of the entry block against the signature."""
        if self.function_body.is_empty:
            return
        arguments, types = self.function_body.arguments, self.argument_types
        if len(arguments) != len(types):
            raise self.error(
                f"entry block must have {len(types)} arguments to match function signature"
            )
        for argument, type in zip(arguments, types):
            if argument.type is not type:
                raise self.error(
                    f"type of entry block argument #{argument.index}('{argument.type}') must match "
                    f"the type of the corresponding argument in function signature('{type}')"
                )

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
    given, due = op.operand_types, function.result_types
    if len(given) != len(due):
        raise op.error(
            f"has {len(given)} operands, but enclosing function (@{function.symbol}) "
            f"{verb}s {len(due)}"
        )
    for index, (type, expected) in enumerate(zip(given, due)):
        if type is not expected:
            raise op.plain_error(
                f"type of {verb} operand {index} ('{type}') doesn't match function result "
                f"type ('{expected}') in function @{function.symbol}"
            )


def verify_call(op: Operation, callee: str, symbols: SymbolTables, kind: type[Function]) -> None:
    """Checks a direct call of a function of this `kind`."""
    function = symbols.lookup(op, callee)
    if not isinstance(function, kind):
        raise op.error(f"'{callee}' does not reference a valid function")
    if len(function.argument_types) != len(op.uses):
        raise op.error("incorrect number of operands for callee")
    for index, (expected, type) in enumerate(zip(function.argument_types, op.operand_types)):
        if type is not expected:
            raise op.error(
                f"operand type mismatch: expected operand type '{expected}', but provided "
                f"'{type}' for operand number {index}"
            )
    if len(function.result_types) != len(op.results):
        raise op.error("incorrect number of results for callee")
    for index, (expected, type) in enumerate(zip(function.result_types, op.types)):
        if type is not expected:
            error = op.error(f"result type mismatch at index {index}")
            error.note(f"      op result types: {_listed(op.types)}")
            raise error.note(f"function result types: {_listed(function.result_types)}")


def _listed(types: Sequence[Type]) -> str:
    return ", ".join([f"'{type}'" for type in types])
