"""The elements of a format that stand for an op's fields, and for their types."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block, Region
from pyopt.ir.fields import (
    GROUPS,
    MANY,
    ONE,
    OPTIONAL,
    AttributeField,
    Field,
    OperandField,
    ValueField,
    sizes_attribute,
)
from pyopt.ir.operation import Operation
from pyopt.ir.types import Type
from pyopt.ir.value import Value
from pyopt.syntax.format.state import Element, State

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer


@final
class Operands(Element):
    """`$name`, or `operands` if there is no field."""

    def __init__(self, field: OperandField | None, slot: int) -> None:
        super().__init__()
        self.field = field
        self.slot = slot
        self.arity = MANY if field is None else field.arity

    def values(self, op: Operation) -> list[Value]:
        return op.operands if self.field is None else self.field.values(op)

    def parse(self, p: Parser, state: State) -> None:
        state.offsets[self.slot] = p.start
        if self.arity == GROUPS:
            groups = p.list_of(lambda: p.operands("()")) if p.at("(") else []
            self.store(state, groups, state.offsets[self.slot])
        elif self.arity == MANY:
            state.refs[self.slot] = p.operands()
        elif self.arity == ONE or p.at_operand():
            state.refs[self.slot] = [p.operand()]

    def print(self, p: Printer, op: Operation) -> None:
        p.write(self.prefix)
        field = self.field
        if field is not None and self.arity == GROUPS:
            for index, group in enumerate(field.groups(op)):
                p.write(", (" if index else "(")
                p.operands(group)
                p.write(")")
            return
        start, end = (0, len(op.uses)) if field is None else field.span(op, len(op.uses))
        for index in range(start, end):
            if index > start:
                p.write(", ")
            p.operand(op.uses[index].value)

    def is_next(self, p: Parser) -> bool:
        return p.at("(") if self.arity == GROUPS else p.at_operand()

    def is_present(self, op: Operation) -> bool:
        return len(self.values(op)) > 0

    def get(self, op: Operation) -> object:
        return op.operands if self.field is None else self.field.get(op)

    def load(self, state: State) -> object:
        refs = state.refs[self.slot] or []
        return refs if self.field is None else self.field.shaped(refs)

    def store(self, state: State, value: Any, offset: int) -> None:
        field = self.field
        state.offsets[self.slot] = offset
        state.refs[self.slot] = list(value) if field is None else field.listed(value)
        if field is not None and self.arity == GROUPS:
            state.attrs[field.group_sizes] = sizes_attribute([len(group) for group in value])


@final
class Types(Element):
    """`type($name)` or, if there is no field, `type(operands)` or `type(results)`."""

    def __init__(self, field: ValueField | None, slot: int, of_results: bool = False) -> None:
        super().__init__()
        self.field = field
        self.slot = slot
        self.of_results = of_results
        self.arity = MANY if field is None else field.arity
        self.kind: type[Type] = Type if field is None else field.constraint.kind
        # A dialect's type is written without its name where no other type is possible.
        self.parse_stripped: Callable[[Parser], Type] | None = getattr(
            self.kind, "parse_body", None
        )

    def types(self, op: Operation) -> list[Type]:
        if self.field is None:
            return op.types if self.of_results else op.operand_types
        return [value.type for value in self.field.values(op)]

    def parse(self, p: Parser, state: State) -> None:
        if self.arity == ONE:
            if self.parse_stripped is not None and not p.at_type():
                state.types[self.slot] = [self.parse_stripped(p)]
            else:
                state.types[self.slot] = [p.type() if self.kind is Type else p.type_of(self.kind)]
        elif self.arity == OPTIONAL:
            state.types[self.slot] = [p.type()] if p.at_type() else []
        elif self.arity == MANY:
            state.types[self.slot] = p.types()
        else:
            groups = p.list_of(lambda: p.list_of(p.type, "()")) if p.at("(") else []
            self.store(state, groups, 0)

    def print(self, p: Printer, op: Operation) -> None:
        p.write(self.prefix)
        field = self.field
        value = field.first(op) if field is not None and self.arity == ONE else None
        if value is not None:
            if self.parse_stripped is None:
                p.type(value.type)
            else:
                p.stripped(value.type)
        elif isinstance(field, OperandField) and self.arity == GROUPS:
            for index, group in enumerate(field.groups(op)):
                p.write(", (" if index else "(")
                p.types([value.type for value in group])
                p.write(")")
        else:
            p.types(self.types(op))

    def is_next(self, p: Parser) -> bool:
        return p.at_type()

    def is_present(self, op: Operation) -> bool:
        return len(self.types(op)) > 0

    def get(self, op: Operation) -> object:
        field = self.field
        if isinstance(field, OperandField) and self.arity == GROUPS:
            return [[value.type for value in group] for group in field.groups(op)]
        return self.types(op) if field is None else field.shaped(self.types(op))

    def load(self, state: State) -> object:
        types = state.types[self.slot] or []
        return types if self.field is None else self.field.shaped(types)

    def store(self, state: State, value: Any, offset: int) -> None:
        state.types[self.slot] = list(value) if self.field is None else self.field.listed(value)


@final
class AttributeVariable(Element):
    def __init__(self, field: AttributeField) -> None:
        super().__init__()
        self.field = field
        self.constraint = field.constraint
        self.is_qualified = False

    def parse(self, p: Parser, state: State) -> None:
        if self.field.arity == ONE or self.is_next(p):
            state.attrs[self.field.mlir_name] = self._parse_value(p)

    def _parse_value(self, p: Parser) -> Attribute:
        start = p.start
        parse = self.constraint.parse
        attribute = p.attribute(self.constraint.value_type) if parse is None else parse(p)
        if not isinstance(attribute, self.constraint.kind):
            raise p.error("invalid kind of attribute specified", start)
        return attribute

    def print(self, p: Printer, op: Operation) -> None:
        attribute = op.attr_table.get(self.field.mlir_name, self.field.default)
        if attribute is None:
            return
        p.write(self.prefix)
        if self.constraint.print is not None and not self.is_qualified:
            self.constraint.print(p, attribute)
        elif self.constraint.value_type is not None:
            p.attribute_without_type(attribute)
        else:
            p.attribute(attribute)

    def is_next(self, p: Parser) -> bool:
        test = self.constraint.is_next
        return p.at_attribute() if test is None else test(p)

    def is_present(self, op: Operation) -> bool:
        attribute = op.attr_table.get(self.field.mlir_name)
        return attribute is not None and attribute is not self.field.default

    def get(self, op: Operation) -> object:
        return self.field.get(op)

    def load(self, state: State) -> object:
        return self.field.to_value(state.attrs.get(self.field.mlir_name))

    def store(self, state: State, value: Any, offset: int) -> None:
        attribute = self.field.to_attribute(value)
        if attribute is not None:
            state.attrs[self.field.mlir_name] = attribute


class _Parts(Element):
    """Regions or successors."""

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field = field

    def parse_one(self, p: Parser) -> Region | Block:
        raise NotImplementedError

    def print_one(self, p: Printer, op: Operation, part: Any) -> None:
        raise NotImplementedError

    def parse(self, p: Parser, state: State) -> None:
        if self.field.arity == ONE:
            state.parts[self.field.name] = [self.parse_one(p)]
        elif self.is_next(p):
            state.parts[self.field.name] = p.list_of(lambda: self.parse_one(p))

    def print(self, p: Printer, op: Operation) -> None:
        p.write(self.prefix)
        for index, part in enumerate(self.field.listed(self.field.get(op))):
            if index:
                p.write(", ")
            self.print_one(p, op, part)

    def get(self, op: Operation) -> object:
        return self.field.get(op)

    def load(self, state: State) -> object:
        return self.field.shaped(state.parts.get(self.field.name, []))

    def store(self, state: State, value: Any, offset: int) -> None:
        state.parts[self.field.name] = self.field.listed(value)


@final
class Regions(_Parts):
    def parse_one(self, p: Parser) -> Region | Block:
        return p.complete_region(p.region())

    def print_one(self, p: Printer, op: Operation, part: Any) -> None:
        region: Region = part
        last = None if region.first is None else region.first.last
        is_implicit = last is not None and bool(op.definition.implicit_terminator)
        if last is not None and (last.uses or last.results or last.attr_table):
            is_implicit = False
        p.region(region, True, not is_implicit)

    def is_next(self, p: Parser) -> bool:
        return p.at("{")

    def is_present(self, op: Operation) -> bool:
        value = self.field.get(op)
        return not value.is_empty if isinstance(value, Region) else bool(value)


@final
class Successors(_Parts):
    def parse_one(self, p: Parser) -> Region | Block:
        return p.successor()

    def print_one(self, p: Printer, op: Operation, part: Any) -> None:
        p.successor(part)

    def is_next(self, p: Parser) -> bool:
        return p.at_successor()

    def is_present(self, op: Operation) -> bool:
        return bool(self.field.get(op))
