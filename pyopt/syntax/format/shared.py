"""Custom directives that any assembly format may use."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import DYNAMIC, Value, pure

if TYPE_CHECKING:
    from pyopt.syntax.parser import Parser
    from pyopt.syntax.printer import Printer
    from pyopt.syntax.scopes import OperandRef


@pure
def parse_index_list(p: Parser, brackets: str = "[]") -> tuple[list[OperandRef], list[int]]:
    """`[%a, 4]`: the values, and the numbers with DYNAMIC in place of each value."""
    refs: list[OperandRef] = []

    def item() -> int:
        if not p.at_operand():
            return p.integer()
        refs.append(p.operand())
        return DYNAMIC

    return refs, p.list_of(item, brackets, " in dynamic index list")


@pure
def print_index_list(
    p: Printer, values: Sequence[Value], numbers: Sequence[int], brackets: str = "[]"
) -> None:
    names = map(p.name_of, values)
    items = [next(names) if number == DYNAMIC else str(number) for number in numbers]
    p.write(brackets[0] + ", ".join(items) + brackets[1])


def parse_named_values(p: Parser) -> tuple[list[OperandRef], list[str]]:
    """`{"name" = %value}`, or nothing."""

    def entry() -> tuple[str, OperandRef]:
        name = p.string()
        p.expect("=")
        return name, p.operand()

    entries = p.optional_list_of(entry, "{}") or []
    return [ref for _, ref in entries], [name for name, _ in entries]


def print_named_values(
    p: Printer, values: Sequence[Value], names: Sequence[str], opening: str = " {"
) -> None:
    for index, (name, value) in enumerate(zip(names, values)):
        p.write(", " if index else opening)
        p.string(name)
        p.write(" = ")
        p.operand(value)
    p.write("}" if names else "")
