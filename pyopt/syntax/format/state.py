"""What has been read of an op while its format runs, and the base of a format's elements."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.operation import Operation
from pyopt.ir.types import Type
from pyopt.syntax.scopes import OperandRef

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer


@final
class State:
    """Lists are indexed by a field's slot. Two more stand for all operands and all results."""

    def __init__(self, slots: int, name_offset: int) -> None:
        self.refs: list[list[OperandRef] | None] = [None] * slots
        self.types: list[list[Type] | None] = [None] * slots
        self.offsets = [name_offset] * slots
        self.attrs: dict[str, Attribute] = {}
        self.parts: dict[str, list[Any]] = {}  # regions and successors, by field name


class Element:
    """One part of a format."""

    def __init__(self) -> None:
        self.prefix = ""  # what is printed before it

    def parse(self, p: Parser, state: State) -> None:
        raise NotImplementedError

    def print(self, p: Printer, op: Operation) -> None:
        raise NotImplementedError

    # As the first element and as the anchor of an optional group.

    def is_next(self, p: Parser) -> bool:
        raise NotImplementedError

    def parse_if_present(self, p: Parser, state: State) -> bool:
        if not self.is_next(p):
            return False
        self.parse(p, state)
        return True

    def is_present(self, op: Operation) -> bool:
        return False

    # As an argument of a custom directive, which sees plain Python values.

    def get(self, op: Operation) -> object:
        raise NotImplementedError

    def load(self, state: State) -> object:
        raise NotImplementedError

    def store(self, state: State, value: Any, offset: int) -> None:
        raise NotImplementedError
