"""The syntax of products, whose operands come in named lists."""

from __future__ import annotations

from pyopt.dialects import nvvm
from pyopt.ir import I16, I32, DenseArrayAttr, Operation, Type
from pyopt.syntax import Parser, Printer, parsers, printers

_SEGMENTS = "operandSegmentSizes"
_ELEMENTS = ("multiplicandAPtxType", "multiplicandBPtxType")
_EXTRA_TYPES: dict[int, list[Type]] = {1: [I32], 3: [I32, I16, I16]}


@parsers.on(nvvm.Product)
def parse_product(p: Parser, cls: type[nvvm.Product]) -> Operation:
    start, lists = p.start, []
    for name in ("A", "B", "C", *cls.extras):
        p.expect(name)
        lists.append(p.operands("[]", cls.extras[name]) if name in cls.extras else p.operands("[]"))
    attrs = p.optional_attribute_dict()
    p.expect(":")
    types = p.list_of(p.type, "()")
    if len(types) != 3:
        raise p.error(
            f"expected one type for each operand segment but got {len(types)} types", start
        )
    p.expect("->")
    operands = [value for refs, type in zip(lists, types) for value in p.resolve_all(refs, type)]
    for refs in lists[3:]:
        operands += [p.resolve(ref, type) for ref, type in zip(refs, _EXTRA_TYPES[len(refs)])]
    for name, type in zip(_ELEMENTS, types):
        if name not in attrs and (element := nvvm.element_in(type)):
            attrs[name] = nvvm.ELEMENT.to_attribute(element)
    sizes = [*map(len, lists[:3]), *[1] * sum(cls.extras.values())]
    return cls.create(operands, [p.type()], attrs | {_SEGMENTS: DenseArrayAttr(sizes, I32)})


@printers.on(nvvm.Product)
def print_product(p: Printer, op: nvvm.Product) -> None:
    lists = {"A": op.a, "B": op.b, "C": op.c}
    rest = op.operands[sum(map(len, lists.values())) :]
    for name, count in op.extras.items():
        lists[name], rest = rest[:count], rest[count:]
    for name, values in lists.items():
        p.write(f" {name}[")
        p.operands(values)
        p.write("] " if isinstance(op, nvvm.Mma) else "]")
    implied = [name for name, a in zip(_ELEMENTS, (op.a, op.b)) if nvvm.element_in(a[0].type)]
    p.optional_attribute_dict(op, [_SEGMENTS, *implied])
    p.write(" : (")
    p.types([values[0].type for values in (op.a, op.b, op.c)])
    p.write(")")
    p.arrow_types(op.types)
