"""The pieces of an op's syntax short of regions: operands, arguments, successors, type lists."""

from __future__ import annotations

import builtins

from pyopt.hints import Sequence, TypeVar
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block
from pyopt.ir.locations import ForwardLocation, Location
from pyopt.ir.source import Source
from pyopt.ir.types import Type
from pyopt.ir.value import Value
from pyopt.syntax.attribute_parser import AttributeParser
from pyopt.syntax.lexer import ATTRIBUTE_ID, BLOCK_ID, VALUE_ID, name_in
from pyopt.syntax.scopes import Argument, OperandRef, Scopes

TypeT = TypeVar("TypeT", bound=Type)

_KIND_NAMES = {"IntegerType": "integer", "MemRefType": "memref", "TensorType": "tensor"}
_KIND_NAMES |= {"VectorType": "vector", "FunctionType": "function", "ComplexType": "complex"}
_KIND_NAMES |= {"UnrankedMemRefType": "unranked_memref", "TupleType": "tuple"}


class OperandParser(AttributeParser):
    def __init__(self, source: Source, start: int, limit: int) -> None:
        super().__init__(source, start, limit)
        self.scopes = Scopes(self)
        self.name_offset = start  # where the name of the op being read starts
        self.pending_locations: dict[str, tuple[ForwardLocation, int]] = {}

    # Operands

    def at_operand(self) -> bool:
        return self.kind == VALUE_ID

    def operand(self, allow_number: bool = True) -> OperandRef:
        if self.kind != VALUE_ID:
            raise self.wrong_token("expected SSA operand")
        ref = OperandRef(name_in(self.data, self.start, self.end), 0, self.start)
        self.advance()
        if self.kind == ATTRIBUTE_ID:
            if not allow_number:
                raise self.plain_error("result number not allowed in argument list")
            digits = self.data[self.start + 1 : self.end]
            if not digits.isdigit() or len(digits) > 9:
                raise self.plain_error("invalid SSA value result number")
            ref.number = int(digits)
            self.advance()
        return ref

    def operands(self, brackets: str = "", count: int = -1) -> list[OperandRef]:
        """A list that may be empty, in `brackets` such as "[]", of `count` items if that is set."""
        start = self.start
        refs: list[OperandRef] = []
        if brackets:
            self.expect(brackets[0], " in operand list")
            if not self.at(brackets[1]):
                self._add_operands(refs)
            self.expect(brackets[1], " in operand list")
        elif self.kind == VALUE_ID:
            self._add_operands(refs)
        elif count > 0:
            if self.at("(") or self.at("["):
                raise self.plain_error("unexpected delimiter")
            raise self.wrong_token("expected operand")
        if count >= 0 and len(refs) != count:
            raise self.error(f"expected {count} operands", start)
        return refs

    def _add_operands(self, refs: list[OperandRef]) -> None:
        refs.append(self.operand())
        while self.accept(","):
            refs.append(self.operand())

    def optional_operands(self, brackets: str) -> list[OperandRef]:
        return self.operands(brackets) if self.at(brackets[0]) else []

    def resolve(self, ref: OperandRef, type: Type) -> Value:
        return self.scopes.resolve(ref, type)

    def resolve_all(
        self, refs: Sequence[OperandRef], types: Sequence[Type] | Type, offset: int = -1
    ) -> list[Value]:
        """Values with one type each, or all of one type. A miscount is reported at `offset`."""
        if isinstance(types, Type):
            return [self.scopes.resolve(ref, types) for ref in refs]
        if len(refs) != len(types):
            raise self.error(
                f"number of operands and types do not match: got {len(refs)} operands and "
                f"{len(types)} types",
                self.name_offset if offset < 0 else offset,
            )
        return [self.scopes.resolve(refs[index], types[index]) for index in range(len(refs))]

    def typed_operands(self) -> list[Value]:
        """`%a, %b : i32, f32`, or nothing."""
        refs = self.operands()
        if not refs:
            return []
        self.require(":", "expected ':' in operand list")
        types = self.types()
        if len(refs) != len(types):
            raise self.plain_error(f"expected {len(refs)} types to match operand list")
        return self.resolve_all(refs, types)

    # Block arguments

    def argument(self, with_type: bool = False, with_attrs: bool = False) -> Argument:
        """`%name`, then as asked `: type` and `{attributes}`, then perhaps a location."""
        argument = Argument(self.operand(False))
        if with_type:
            argument.type = self.colon_type()
        if with_attrs and self.at("{"):
            argument.attrs = self.attribute_dict()
        argument.location = self.optional_location()
        return argument

    def arguments(self, brackets: str = "", with_type: bool = False) -> list[Argument]:
        if not brackets and self.kind != VALUE_ID:
            return []
        return self.list_of(lambda: self.argument(with_type), brackets, " in argument list")

    def assignments(self) -> tuple[list[Argument], list[OperandRef]]:
        """`(%a = %x, %b = %y)`: the arguments, still without types, and the operands."""
        pairs = self.list_of(self._assignment, "()")
        return [pair[0] for pair in pairs], [pair[1] for pair in pairs]

    def _assignment(self) -> tuple[Argument, OperandRef]:
        argument = self.argument()
        self.expect("=")
        return argument, self.operand()

    # Successors

    def at_successor(self) -> bool:
        return self.kind == BLOCK_ID

    def successor(self) -> Block:
        if self.kind != BLOCK_ID:
            raise self.wrong_token("expected block name")
        block = self.scopes.use_block(self.data[self.start : self.end], self.start)
        self.advance()
        return block

    # Types, attributes and locations after a marker

    def type_of(self, kind: builtins.type[TypeT]) -> TypeT:
        """A type that must be of this class."""
        start = self.start
        type = self.type()
        if not isinstance(type, kind):
            name = _KIND_NAMES.get(kind.__name__)
            detail = f": expected builtin.{name}, but found '{type}'" if name else ""
            raise self.error(f"invalid kind of type specified{detail}", start)
        return type

    def colon_type(self) -> Type:
        self.expect(":")
        return self.type()

    def colon_types(self) -> list[Type]:
        self.expect(":")
        return self.types()

    def optional_colon_types(self) -> list[Type]:
        return self.types() if self.accept(":") else []

    def arrow_types(self) -> list[Type]:
        self.expect("->")
        return self.function_result_types()

    def optional_arrow_types(self) -> list[Type]:
        return self.function_result_types() if self.accept("->") else []

    def optional_keyword_attribute_dict(self) -> dict[str, Attribute]:
        """`attributes {...}`, or nothing."""
        return self.attribute_dict() if self.accept("attributes") else {}

    def optional_location(self) -> Location | None:
        """A trailing `loc(...)`. It may name an alias that is defined further down."""
        if not self.accept("loc"):
            return None
        self.require("(", "expected '(' in location")
        location: Location
        alias = self.spelling()[1:] if self.kind == ATTRIBUTE_ID else "."
        if "." not in alias and alias not in self.attribute_aliases:
            if alias not in self.pending_locations:
                self.pending_locations[alias] = (ForwardLocation(), self.start)
            location = self.pending_locations[alias][0]
            self.advance()
        else:
            location = self.location_instance()
        self.require(")", "expected ')' in location")
        return location
