"""Reads the ops, types and attributes of MLIR 16 to 21 as today's.

Nothing here is imported until the input has failed to parse or to verify. Like the commands, this
package sits on top of the dialects; it has a module for each dialect that has changed.
"""

from __future__ import annotations

from pyopt.hints import Callable, Iterable, TypeVar
from pyopt.ir import Attribute, CompileError, Operation, Type, Value, create_operation
from pyopt.ir.definition import definition_named
from pyopt.ir.dialect import import_module
from pyopt.ir.locations import SourceOffset
from pyopt.ir.operation import properties_of
from pyopt.ir.term import Term
from pyopt.rewrite import Rewriter
from pyopt.syntax import AttributeParser, Parser, versions
from pyopt.syntax.op_syntax import syntax_of

T = TypeVar("T")

_CHANGED_DIALECTS = "affine arith bufferization linalg llvm memref scf tensor vector"


class Table(dict[str, T]):
    """An entry for each older name. Those of a dialect load when one of them is looked for."""

    def on(self, *names: str) -> Callable[[T], T]:
        def register(entry: T) -> T:
            self.update(dict.fromkeys(names, entry))
            return entry

        return register

    def find(self, name: str) -> T | None:
        dialect = name.lstrip("!#").partition(".")[0]
        if dialect in _CHANGED_DIALECTS.split():
            import_module(f"{__name__}.{dialect}")
        return self.get(name)


op_parsers: Table[Callable[[Parser, str], Operation]] = Table()
"""`parse(p, name)` reads what used to follow the op's name. It returns today's op or, where that
takes several ops, one that fails to verify and has an entry in `rewrites`."""
term_parsers: Table[Callable[[AttributeParser], Term]] = Table()
"""`parse(p)` reads what used to follow the mnemonic of a type or an attribute."""
rewrites: Table[Callable[[Operation, Rewriter], str | None]] = Table()
"""`rewrite(op, rw)` gets an op that may be invalid in any way. If the op has an older form, it
brings it up to date and returns the warning."""


def has_op(name: str) -> bool:
    return op_parsers.find(name) is not None


def parse_op(p: Parser, name: str, error: CompileError) -> Operation:
    """Reads the current op again in its older syntax. If that fails too, `error` stands."""
    parse, start, is_known = op_parsers.find(name), p.name_offset, definition_named(name).registered
    if parse is None:
        raise error
    p.rescan_from(start)
    p.advance()
    try:
        op = parse(p, name)
    except CompileError as older_error:
        raise (error if is_known else older_error) from None
    if op.definition.registered:
        message = f"this is an older syntax of '{name}'" if is_known else now_called(name, op.name)
        versions.warn_once(p.location_at(start), message)
    return op


def parse_term(p: AttributeParser, name: str, start: int, error: CompileError) -> Term:
    """As `parse_op`, for the type or attribute whose mnemonic is at `start`."""
    parse = term_parsers.find(name)
    if parse is None:
        raise error
    p.rescan_from(start)
    p.advance()
    try:
        term = parse(p)
    except CompileError:
        raise error from None
    versions.warn_once(p.location_at(start), f"this is an older syntax of '{term}'")
    return term


def rewrite_ops(root: Operation) -> bool:
    """Brings the ops in `root` up to date, and says whether any was not."""
    changed = False
    for op in root.walk(post_order=True):
        rewrite, location = rewrites.find(op.name), op.location
        if rewrite and op is not root and (message := rewrite(op, Rewriter(op))):
            versions.warn_once(location, message)
            changed = True
    return changed


# For the dialects' modules


def now_called(old: str, new: str) -> str:
    return f"'{old}' is now '{new}'"


def older_form(op: Operation) -> str:
    return f"this is an older form of '{op.name}'"


def create(
    name: str,
    operands: Iterable[Value],
    types: Iterable[Type] = (),
    attrs: dict[str, Attribute] | None = None,
) -> Operation:
    """An op that may be ill-formed, or no longer exist."""
    return create_operation(definition_named(name), operands, types, attrs)


def parse_as(p: Parser, name: str) -> Operation:
    """Reads the rest of the current op in the syntax of the op `name`."""
    p.definition = definition_named(name)
    return syntax_of(p.definition).parse(p)


def rename(old: str, new: str, same_syntax: bool = True) -> None:
    """Declares an op that is now called `new` and has the same operands and attributes."""

    @rewrites.on(old)
    def rewrite(op: Operation, rw: Rewriter) -> str:
        parts = op.operands, op.types, written_attributes(op), op.successors, op.regions
        rw.replace(op, create_operation(definition_named(new), *parts))
        return now_called(old, new)

    if same_syntax:
        op_parsers[old] = lambda p, _: parse_as(p, new)


def written_attributes(op: Operation) -> dict[str, Attribute]:
    """The attributes and the properties of an op that no longer exists."""
    attrs = {**op.attr_table, **getattr(properties_of(op), "entries", {})}
    if "operand_segment_sizes" in attrs:
        attrs["operandSegmentSizes"] = attrs.pop("operand_segment_sizes")
    return attrs


def written_line(op: Operation) -> bytes:
    """The line of the input from the name of `op` on; nothing if it has a location of its own."""
    if not isinstance(op.location, SourceOffset):
        return b""
    data, start = op.location.source.data, op.location.offset
    end = data.find(b"\n", start)
    return data[start : end if end >= 0 else None]


def predates_properties(op: Operation) -> bool:
    """Whether `op` is in the generic form of MLIR 16, so that what it lacks is no mistake."""
    line = written_line(op)
    return line.startswith(b'"') and b"<{" not in line
