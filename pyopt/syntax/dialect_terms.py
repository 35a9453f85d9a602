"""The types and attributes of dialects: `!dialect.mnemonic<...>` and `!dialect<mnemonic ...>`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Callable, Final
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.context import current_context
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.dialect import Dialect, find_dialect
from pyopt.ir.term import Term
from pyopt.ir.types import NONE, OpaqueType, Type
from pyopt.syntax import versions
from pyopt.syntax.foreign import explain_missing_dialect
from pyopt.syntax.lexer import Lexer, decode

if TYPE_CHECKING:
    from pyopt.syntax.attribute_parser import AttributeParser

_CLOSERS: Final = {ord("<"): ord(">"), ord("["): ord("]"), ord("("): ord(")"), ord("{"): ord("}")}
_SIGNIFICANT: Final = bytes([code in b'<>[](){}"\0' for code in range(256)])
_UNREGISTERED: Final = (
    "created with unregistered dialect. If this is intended, please call "
    "allowUnregisteredDialects() on the MLIRContext, or use -allow-unregistered-dialect with the "
    "MLIR opt tool used"
)


def end_of_body(p: Lexer, start: int) -> int:
    """The offset after the `>` that closes the `<` at `start`."""
    data, limit = p.data, p.limit
    openers = [data[start]]
    at = start + 1
    while at < limit:
        byte = data[at]
        at += 1
        if not _SIGNIFICANT[byte] or (byte == ord(">") and data[at - 2] == ord("-")):
            continue
        if byte == ord('"'):
            at = p.end_of_string(at)
        elif byte in _CLOSERS:
            openers.append(byte)
        elif byte != _CLOSERS[openers[-1]]:
            break
        else:
            openers.pop()
            if not openers:
                return at
    raise p.plain_error(f"unbalanced '{chr(openers[-1])}' character in pretty dialect name", start)


def parse_dialect_term(p: AttributeParser, end: int, type: Type | None) -> Term:
    """Reads the term that starts with the current `!name` or `#name` and stops at `end`.

    `type` is what follows an attribute after a colon, or is expected of it.
    """
    is_type = p.data[p.start] == ord("!")
    namespace, dot, _ = p.spelling()[1:].partition(".")
    body_start = p.start + len(namespace) + 2
    body_end = end if dot else end - 1
    dialect = None if namespace in p.opaque_dialects else find_dialect(namespace)
    if dialect is not None:
        p.rescan_from(body_start)
        return _registered(p, dialect, is_type, type)
    body = decode(p.data[body_start:body_end])
    place = body_start if dot else p.start
    if not namespace.replace("$", "_").isidentifier() or namespace.startswith("$"):
        raise p.plain_error(f"invalid dialect namespace '\"{namespace}\"'", place)
    if current_context().allow_unregistered:
        return OpaqueType(namespace, body) if is_type else OpaqueAttr(namespace, body, type)
    if is_type:
        message = f'`!"{namespace}"<"{body}">` type {_UNREGISTERED}'
    else:
        message = f"""#"{namespace}"<"{body}"> : '{type or NONE}' attribute {_UNREGISTERED}"""
    raise p.plain_error(message, place).advise(explain_missing_dialect(namespace))


def _registered(p: AttributeParser, dialect: Dialect, is_type: bool, type: Type | None) -> Term:
    start, mnemonic, sigil = p.start, p.word, "!" if is_type else "#"
    parse: Callable[[AttributeParser], Term] | None = dialect.find_term(sigil, mnemonic)
    if parse is None:
        kind = "type" if is_type else "attribute"
        if not (dialect.types if is_type else dialect.attributes):
            message = f"dialect '{dialect.name}' provides no {kind} parsing hook"
        elif not mnemonic:
            message = "expected valid keyword"
        elif is_type and dialect.unknown_type_message:
            message = dialect.unknown_type_message + mnemonic
        else:
            gap = "  " if is_type else " "
            message = f"unknown{gap}{kind} `{mnemonic}` in dialect `{dialect.name}`"
        error = p.plain_error(message, start)
        return versions.parse_older_term(p, f"{sigil}{dialect.name}.{mnemonic}", start, error)
    p.advance()
    prefix, outer_type = p.error_prefix, p.attribute_type
    p.error_prefix, p.attribute_type = "", type
    p.dialect_depth += 1
    term: Term
    try:
        term = parse(p)
    except CompileError as failure:
        term = versions.parse_older_term(p, f"{sigil}{dialect.name}.{mnemonic}", start, failure)
    p.dialect_depth -= 1
    p.error_prefix, p.attribute_type = prefix, outer_type
    return term
