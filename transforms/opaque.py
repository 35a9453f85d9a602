"""Gives their meaning to ops that were read as unregistered, as MLIR reads them."""

from __future__ import annotations

from pyopt.hints import Collection
from pyopt.ir import (
    ArrayAttr,
    Attribute,
    Context,
    DictionaryAttr,
    Operation,
    Source,
    create_operation,
    verify,
)
from pyopt.ir.attributes import OpaqueAttr
from pyopt.ir.dialect import find_op
from pyopt.ir.operation import properties_of
from pyopt.rewrite import Rewriter
from pyopt.syntax.attribute_parser import AttributeParser


def recognize(root: Operation, dialects: Collection[str]) -> bool:
    """Registers and verifies the ops of these dialects. Returns whether there are any."""
    ops = [op for op in root.walk() if op.dialect_name in dialects]
    opaque = [op for op in ops if not op.definition.registered]
    for op in opaque:
        definition = find_op(op.name)
        if definition is None:
            raise op.plain_error(f"cannot lower '{op.name}': pyopt does not know this op")
        attrs = op.attrs
        if isinstance(properties := properties_of(op), DictionaryAttr):
            attrs = attrs | dict(properties.entries)
        attrs = {name: _understood(op, attribute, dialects) for name, attribute in attrs.items()}
        known = create_operation(definition, op.operands, op.types, attrs, (), op.regions)
        Rewriter(op).replace(op, known)
    if opaque:
        verify(root)
    return bool(ops)


def _understood(op: Operation, attribute: Attribute, dialects: Collection[str]) -> Attribute:
    if isinstance(attribute, ArrayAttr):
        return ArrayAttr([_understood(op, item, dialects) for item in attribute.items])
    if not isinstance(attribute, OpaqueAttr) or attribute.namespace not in dialects:
        return attribute
    text = str(attribute).encode()
    with Context():
        parser = AttributeParser(Source(f"<an attribute of '{op.name}'>", text), 0, len(text))
        parser.advance()
        return parser.attribute()
