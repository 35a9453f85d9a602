"""The syntax of the transform dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.transform.ops.rewriting import ParamOperand
from pyopt.dialects.transform.ops.sequences import NamedSequence
from pyopt.hints import Sequence
from pyopt.ir import (
    DYNAMIC,
    I64,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    SymbolRefAttr,
    Type,
    Value,
)
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers
from pyopt.syntax.functions import parse_function, print_function

parsers.on(NamedSequence)(parse_function)
printers.on(NamedSequence)(print_function)


def parse_positions(p: Parser) -> tuple[list[int], bool, bool]:
    if p.accept("all"):
        return [], False, True
    if p.accept("except"):
        return p.list_of(p.integer, "()"), True, False
    return p.list_of(p.integer), False, False


def print_positions(p: Printer, positions: Sequence[int], is_inverted: bool, is_all: bool) -> None:
    listed = ", ".join(map(str, positions))
    p.write("all" if is_all else f"except({listed})" if is_inverted else listed)


def parse_scalable_sizes(p: Parser) -> tuple[list[OperandRef], list[int], list[bool]]:
    """`[%a, 4, [8]]`, where inner brackets mean a multiple of vscale."""

    def size() -> tuple[OperandRef | int, bool]:
        is_scalable = p.accept("[")
        written = p.operand() if p.at_operand() else p.integer()
        if is_scalable:
            p.expect("]")
        return written, is_scalable

    sizes = p.list_of(size, "[]", " in dynamic index list")
    refs = [size for size, _ in sizes if isinstance(size, OperandRef)]
    numbers = [size if isinstance(size, int) else DYNAMIC for size, _ in sizes]
    return refs, numbers, [is_scalable for _, is_scalable in sizes]


def print_scalable_sizes(
    p: Printer, handles: Sequence[Value], numbers: Sequence[int], scalable: Sequence[bool]
) -> None:
    names = map(p.name_of, handles)
    texts = [next(names) if number == DYNAMIC else str(number) for number in numbers]
    marked = [f"[{text}]" if any(scalable[i : i + 1]) else text for i, text in enumerate(texts)]
    p.write(f"[{', '.join(marked)}]")


def parse_twice(p: Parser) -> tuple[list[Type], list[Type]]:
    types = p.types()
    return types, types


def print_twice(p: Printer, types: Sequence[Type], _same: Sequence[Type]) -> None:
    p.types(types)


def parse_bindings(
    p: Parser,
) -> tuple[OperandRef | None, Type | None, list[OperandRef], list[Type]]:
    """`%root : type`, `%root, %more : (type, type)` or nothing."""
    if not p.at_operand():
        return None, None, [], []
    refs = p.operands()
    p.expect(":")
    types = p.parenthesized_types() if p.at("(") else p.types()
    if not types:
        raise p.error("expected the type of the root")
    return refs[0], types[0], refs[1:], types[1:]


def print_bindings(
    p: Printer, root: Value | None, type: Type, more: Sequence[Value], types: Sequence[Type]
) -> None:
    if root is not None:
        p.operands([root, *more])
        p.write(" : (" if more else " : ")
        p.types([type, *types])
        p.write(")" if more else "")


def parse_match_table(p: Parser) -> tuple[list[SymbolRefAttr], list[SymbolRefAttr]]:
    """`@matcher -> @action, ...`."""

    def row() -> tuple[SymbolRefAttr, SymbolRefAttr]:
        matcher = p.symbol_name()
        p.expect("->")
        return SymbolRefAttr(matcher), SymbolRefAttr(p.symbol_name())

    rows = p.list_of(row)
    return [matcher for matcher, _ in rows], [action for _, action in rows]


def print_match_table(
    p: Printer, matchers: Sequence[SymbolRefAttr], actions: Sequence[SymbolRefAttr]
) -> None:
    for index, (matcher, action) in enumerate(zip(matchers, actions)):
        p.write(", " if index else "")
        p.newline()
        p.write(f"    {matcher} -> {action}")


def parse_pass_options(p: Parser) -> tuple[DictionaryAttr, list[OperandRef]]:
    """`{"name" = value, ...}`, where a value is an attribute, a parameter or a list of those."""
    refs: list[OperandRef] = []
    options: dict[str, Attribute] = {}

    def value() -> Attribute:
        if p.at("["):
            return ArrayAttr(p.list_of(value, "[]", " in options dictionary"))
        if p.at_operand():
            refs.append(p.operand())
            return ParamOperand(IntegerAttr(len(refs) - 1, I64))
        if not p.at_attribute():
            raise p.error("expected a valid attribute or operand as value")
        return p.attribute()

    def entry() -> None:
        key = p.optional_keyword_or_string()
        if not key:
            raise p.error("expected key to either be an identifier or a string")
        if key in options:
            raise p.error("duplicate keys found in options dictionary")
        p.require("=", "expected '=' after key in key-value pair")
        options[key] = value()

    p.list_of(entry, "{}", " in options dictionary")
    return DictionaryAttr(options), refs


def print_pass_options(p: Printer, options: DictionaryAttr, params: Sequence[Value]) -> None:
    def show(value: Attribute) -> None:
        if isinstance(value, ParamOperand):
            p.operand(params[value.position])
        elif isinstance(value, ArrayAttr):
            p.write("[")
            for index, item in enumerate(value.items):
                p.write(", " if index else "")
                show(item)
            p.write("]")
        else:
            p.attribute(value)

    p.write("{")
    for index, (key, value) in enumerate(sorted(options.entries.items())):
        p.write(", " if index else "")
        p.string(key)
        p.write(" = ")
        show(value)
    p.write("}")
