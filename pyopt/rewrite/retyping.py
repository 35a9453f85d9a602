"""The conversion pattern for ops that only pass values along, such as calls, branches and loops."""

from __future__ import annotations

from pyopt.hints import Iterable
from pyopt.ir.attributes import ArrayAttr, TypeAttr
from pyopt.ir.fields import GROUPS, OPTIONAL
from pyopt.ir.operation import Operation
from pyopt.ir.types import FunctionType, Type
from pyopt.ir.value import Value
from pyopt.rewrite.conversion import Converter
from pyopt.rewrite.patterns import Replacement
from pyopt.rewrite.type_converter import signature_of


def retype(op: Operation, new: Converter) -> Replacement:
    """Converts the types of the operands, results, block arguments and signature of `op`."""
    if new.type_converter is None or new.type_converter.is_legal(op) or not _may_stay(op, new):
        return None
    # Any type that cannot be converted ends the pattern here, before anything has changed.
    results = _groups(op.types, new)
    blocks = [block for region in op.regions for block in region.blocks]
    arguments = [_groups(block.argument_types, new) for block in blocks]
    signature = signature_of(op)
    if signature is not None:
        _convert_signature(op, _groups(signature.inputs, new), _groups(signature.results, new))

    for block, groups in zip(blocks, arguments):
        new.convert_block(block, groups)
    _convert_operands(op, new)
    if _joined(results) == op.types:
        return op
    values = iter(new.insert_like(op, op.operands, _joined(results)).results)
    return [new.bundle([next(values) for _ in group]) for group in results]


def _may_stay(op: Operation, new: Converter) -> bool:
    """Whether new types could make `op` legal, and it has room for them."""
    singles = [field for field in op.definition.layout.values if field.arity <= OPTIONAL]
    counts = [len(new.part_types(value.type)) for field in singles for value in field.values(op)]
    return not new.target.forbids(op) and all(count == 1 for count in counts)


def _groups(types: Iterable[Type], new: Converter) -> list[list[Type]]:
    return [new.part_types(type) for type in types]


def _joined(groups: list[list[Type]]) -> list[Type]:
    return [type for group in groups for type in group]


def _convert_signature(op: Operation, inputs: list[list[Type]], results: list[list[Type]]) -> None:
    op.set_attr("function_type", TypeAttr(FunctionType(_joined(inputs), _joined(results))))
    for name, groups in (("arg_attrs", inputs), ("res_attrs", results)):
        attrs = op.attr(name)
        if isinstance(attrs, ArrayAttr):
            items = [item for item, group in zip(attrs.items, groups) for _ in group]
            op.set_attr(name, ArrayAttr(items))


def _convert_operands(op: Operation, new: Converter) -> None:
    layout = op.definition.layout
    if not layout.size_names:
        op.set_operands(_parts(op.operands, new))
        return
    for field in layout.operands:
        if field.arity == GROUPS:
            field.set(op, [_parts(group, new) for group in field.groups(op)])
        elif values := _parts(field.values(op), new):
            field.set(op, values[0] if field.arity <= OPTIONAL else values)


def _parts(values: list[Value], new: Converter) -> list[Value]:
    return [part for value in values for part in new.parts(value)]
