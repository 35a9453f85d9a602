"""How bytecode stores debug information and loop annotations: as their parameters, in order."""

from __future__ import annotations

from pyopt.bytecode.encodings import (
    BOOLEAN,
    NUMBER,
    STRING,
    Encoding,
    Part,
    attribute_of,
    list_of,
    optional_attribute_of,
    require,
)
from pyopt.define.enums import Enum
from pyopt.define.terms import DialectAttribute
from pyopt.dialects.llvm.attributes import debug_info as di
from pyopt.dialects.llvm.attributes import dwarf, loops
from pyopt.dialects.llvm.attributes.memory import AccessGroupAttr
from pyopt.hints import Any, Sequence
from pyopt.ir import Attribute, FusedLocation, IntegerAttr, StringAttr, bool_attr
from pyopt.ir.attributes import DistinctAttr


def _record(kind: type[DialectAttribute], *parts: Part) -> Encoding:
    """An attribute that sets a parameter beyond `parts` is left to its text."""
    names = [name for name in kind.parameters if name not in getattr(kind, "newer_parameters", ())]

    def take(record: DialectAttribute) -> Sequence[object] | None:
        values = [getattr(record, name) for name in names]
        fits = all(value is None for value in values[len(parts) :])
        return values if fits and not getattr(record, "is_newer", False) else None

    return Encoding(kind, parts, take, lambda *values: kind(**dict(zip(names, values))))


def _case(enum: Enum, may_be_zero: bool = False) -> Part:
    def decode(number: int) -> object:
        value = None if may_be_zero and not number else enum.decode(number)
        require(value is not None or (may_be_zero and not number), f"a known {enum.name}")
        return value

    return NUMBER.seen_as(decode, lambda value: 0 if value is None else enum.encode(value))


def _several(item: Part) -> Part:
    """A flag and, if that is set, a list."""
    items = list_of(item)

    def write(w: Any, values: Sequence[object]) -> None:
        BOOLEAN.write(w, bool(values))
        if values:
            items.write(w, values)

    return Part(lambda r: items.read(r) if BOOLEAN.read(r) else (), write)


def _all_of(kind: type[Attribute]) -> Part:
    """Each item is stored as if it were optional."""

    def present(attribute: Attribute | None) -> Attribute | None:
        require(attribute, kind.__name__)
        return attribute

    return _several(optional_attribute_of(kind).seen_as(present, present))


def _operation(opcode: str, arguments: Sequence[int]) -> Attribute:
    """The second argument of a conversion is an encoding, and goes by its name."""
    named = [dwarf.ENCODING.decode(number) or number for number in arguments[1:]]
    values: Any = [*arguments[:1], *named] if opcode == "DW_OP_LLVM_convert" else arguments
    return di.DIExpressionElemAttr(opcode, values)


_maybe = optional_attribute_of
_TEXT = _maybe(StringAttr).seen_as(
    lambda string: string and string.value, lambda text: None if text is None else StringAttr(text)
)
_TRUTH = _maybe(IntegerAttr).seen_as(
    lambda flag: flag and bool(flag.value), lambda flag: None if flag is None else bool_attr(flag)
)
_OPTIONAL_NUMBER = NUMBER.seen_as(
    lambda number: number >> 1 if number & 1 else None,
    lambda number: 0 if number is None else number << 1 | 1,
)
_ARGUMENT = NUMBER.seen_as(int, lambda item: dwarf.ENCODING.cases.get(item, item))
_TAG = _case(dwarf.TAG, may_be_zero=True)
_FLAGS = _case(di.FLAGS)
_ID = _maybe(DistinctAttr)
_FILE = _maybe(di.DIFileAttr)
_SCOPE = attribute_of(di.DIScope)
_ANY_SCOPE = _maybe(di.DIScope)
_TYPE = _maybe(di.DIType)
_EXPRESSION = _maybe(di.DIExpressionAttr)
_NODES = _all_of(di.DINode)

ATTRIBUTES = [
    _record(di.DIBasicTypeAttr, _TAG, STRING, NUMBER, _case(dwarf.ENCODING, may_be_zero=True)),
    _record(
        di.DICompileUnitAttr,
        *(attribute_of(DistinctAttr), _case(dwarf.LANGUAGE), attribute_of(di.DIFileAttr), _TEXT),
        *(BOOLEAN, _case(di.EMISSION), _case(di.NAME_TABLE)),
    ),
    _record(
        di.DICompositeTypeAttr,
        *(_ID, BOOLEAN, _TAG, _TEXT, _FILE, NUMBER, _ANY_SCOPE, _TYPE, _FLAGS, NUMBER, NUMBER),
        *(_EXPRESSION, _EXPRESSION, _EXPRESSION, _EXPRESSION, _NODES),
    ),
    _record(
        di.DIDerivedTypeAttr,
        *(_TAG, _TEXT, _TYPE, NUMBER, NUMBER, NUMBER, _OPTIONAL_NUMBER, _maybe(di.DINode)),
    ),
    Encoding(
        di.DIExpressionElemAttr,
        [_case(dwarf.OPERATION), _several(_ARGUMENT)],
        lambda operation: [operation.opcode, operation.arguments],
        _operation,
    ),
    _record(di.DIExpressionAttr, _all_of(di.DIExpressionElemAttr)),
    _record(di.DIFileAttr, STRING, STRING),
    _record(
        di.DIGlobalVariableAttr,
        *(_ANY_SCOPE, _TEXT, _TEXT, attribute_of(di.DIFileAttr), NUMBER, attribute_of(di.DIType)),
        *(BOOLEAN, BOOLEAN, NUMBER),
    ),
    _record(di.DIGlobalVariableExpressionAttr, attribute_of(di.DIGlobalVariableAttr), _EXPRESSION),
    _record(
        di.DIImportedEntityAttr, _TAG, _SCOPE, attribute_of(di.DINode), _FILE, NUMBER, _TEXT, _NODES
    ),
    _record(di.DILabelAttr, _SCOPE, _TEXT, _FILE, NUMBER),
    _record(di.DILexicalBlockAttr, _SCOPE, _FILE, NUMBER, NUMBER),
    _record(di.DILexicalBlockFileAttr, _SCOPE, _FILE, NUMBER),
    _record(di.DILocalVariableAttr, _SCOPE, _TEXT, _FILE, NUMBER, NUMBER, NUMBER, _TYPE, _FLAGS),
    _record(di.DINamespaceAttr, _TEXT, _ANY_SCOPE, BOOLEAN),
    _record(
        di.DISubprogramAttr,
        *(_ID, BOOLEAN, _ID, _maybe(di.DICompileUnitAttr), _ANY_SCOPE, _TEXT, _TEXT, _FILE, NUMBER),
        *(NUMBER, _case(di.SUBPROGRAM_FLAGS), _maybe(di.DISubroutineTypeAttr), _NODES, _NODES),
    ),
    _record(di.DISubrangeAttr, *[_maybe(Attribute)] * 4),
    _record(
        di.DISubroutineTypeAttr,
        _case(dwarf.CALLING_CONVENTION, may_be_zero=True),
        _all_of(di.DIType),
    ),
    _record(
        loops.LoopAnnotationAttr,
        _TRUTH,
        _maybe(loops.LoopVectorizeAttr),
        _maybe(loops.LoopInterleaveAttr),
        _maybe(loops.LoopUnrollAttr),
        _maybe(loops.LoopUnrollAndJamAttr),
        _maybe(loops.LoopLICMAttr),
        _maybe(loops.LoopDistributeAttr),
        _maybe(loops.LoopPipelineAttr),
        _maybe(loops.LoopPeeledAttr),
        _maybe(loops.LoopUnswitchAttr),
        *(_TRUTH, _TRUTH, _maybe(FusedLocation), _maybe(FusedLocation)),
        _all_of(AccessGroupAttr),
    ),
]
