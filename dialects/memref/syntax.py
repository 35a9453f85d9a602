"""The syntax of the memref dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.memref.prefetching import Hints, print_from_hints
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.ir import (
    INDEX,
    UNIT,
    Attribute,
    ElementsAttr,
    MemRefType,
    Operation,
    TensorType,
    Value,
)
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers

if TYPE_CHECKING:  # these load on demand, so their syntax is registered by name
    from pyopt.dialects.memref import AllocaScope, DmaStart, GenericAtomicRMW, Prefetch, Transpose


def parse_initializer(p: Parser) -> tuple[MemRefType, Attribute | None]:
    type = p.type()
    if not isinstance(type, MemRefType) or not type.has_static_shape:
        raise p.error(f"type should be static shaped memref, but got '{type}'", p.name_offset)
    if not p.accept("="):
        return type, None
    if p.accept("uninitialized"):
        return type, UNIT
    value = p.attribute(TensorType(type.shape, type.element_type))
    if not isinstance(value, ElementsAttr):
        raise p.error("initial value should be a unit or elements attribute", p.name_offset)
    return type, value


def print_initializer(p: Printer, type: MemRefType, value: Attribute | None) -> None:
    p.type(type)
    if value is UNIT:
        p.write(" = uninitialized")
    elif value is not None:
        p.write(" = ")
        p.attribute_without_type(value)


def _indices(p: Parser, refs: Sequence[OperandRef]) -> list[Value]:
    return [p.resolve(ref, INDEX) for ref in refs]


def _print_element(p: Printer, memref: Value, *indices: Value) -> None:
    p.write(f" {p.name_of(memref)}[{', '.join(map(p.name_of, indices))}]")


@parsers.on("memref.alloca_scope")
def parse_alloca_scope(p: Parser, cls: type[AllocaScope]) -> Operation:
    types = p.optional_arrow_types()
    body = p.complete_region(p.region())
    return cls(body, types=types, attrs=p.optional_attribute_dict())


@printers.on("memref.alloca_scope")
def print_alloca_scope(p: Printer, op: AllocaScope) -> None:
    p.write(" ")
    if op.results:
        p.write(" -> (")
        p.types(op.types)
        p.write(")")
    p.write(" ")
    p.region(op.body, entry_arguments=False, terminator=bool(op.results))
    p.optional_attribute_dict(op)


@parsers.on("memref.generic_atomic_rmw")
def parse_generic_atomic_rmw(p: Parser, cls: type[GenericAtomicRMW]) -> Operation:
    memref, indices = p.operand(), p.operands("[]")
    p.expect(":")
    type = p.type_of(MemRefType)
    operands = p.resolve(memref, type), _indices(p, indices)
    return cls(*operands, p.region(), attrs=p.optional_attribute_dict())


@printers.on("memref.generic_atomic_rmw")
def print_generic_atomic_rmw(p: Printer, op: GenericAtomicRMW) -> None:
    _print_element(p, *op.operands)
    p.write(" : ")
    p.type(op.memref.type)
    p.write(" ")
    p.region(op.body)
    p.optional_attribute_dict(op)


@parsers.on("memref.prefetch")
def parse_prefetch(p: Parser, cls: type[Prefetch]) -> Operation:
    memref, indices = p.operand(), p.operands("[]")
    hints, attrs = Hints(p), p.optional_attribute_dict()
    p.expect(":")
    buffer = p.resolve(memref, p.type_of(MemRefType))
    return cls(buffer, _indices(p, indices), *hints.checked(p), attrs=attrs)


@printers.on("memref.prefetch")
def print_prefetch(p: Printer, op: Prefetch) -> None:
    _print_element(p, *op.operands)
    print_from_hints(p, op)


@parsers.on("memref.transpose")
def parse_transpose(p: Parser, cls: type[Transpose]) -> Operation:
    ref, permutation, attrs = p.operand(), p.affine_map(), p.optional_attribute_dict()
    p.expect(":")
    source = p.resolve(ref, p.type_of(MemRefType))
    p.expect("to")
    return cls(source, permutation, type=p.type_of(MemRefType), attrs=attrs)


@printers.on("memref.transpose")
def print_transpose(p: Printer, op: Transpose) -> None:
    p.write(f" {p.name_of(op.source)} {op.permutation}")
    p.optional_attribute_dict(op, ("permutation",))
    p.write(" : ")
    p.type(op.source.type)
    p.write(" to ")
    p.type(op.type)


@parsers.on("memref.dma_start")
def parse_dma_start(p: Parser, cls: type[DmaStart]) -> Operation:
    source, source_indices = p.operand(), p.operands("[]")
    p.expect(",")
    destination, destination_indices = p.operand(), p.operands("[]")
    p.expect(",")
    count = p.operand()
    p.expect(",")
    tag, tag_indices = p.operand(), p.operands("[]")
    stride = p.operands() if p.accept(",") else []
    if len(stride) not in (0, 2):
        raise p.error("expected two stride related operands", p.name_offset)
    attrs = p.optional_attribute_dict()
    types = p.colon_types()
    if len(types) != 3:
        raise p.error("fewer/more types expected", p.name_offset)
    operands = [p.resolve(source, types[0]), *_indices(p, source_indices)]
    operands += [p.resolve(destination, types[1]), *_indices(p, [*destination_indices, count])]
    operands += [p.resolve(tag, types[2]), *_indices(p, tag_indices + stride)]
    return cls(operands, attrs=attrs)


@printers.on("memref.dma_start")
def print_dma_start(p: Printer, op: DmaStart) -> None:
    source, destination, (count,), tag, stride = op.operand_groups()
    _print_element(p, *source)
    p.write(",")
    _print_element(p, *destination)
    p.write(f", {p.name_of(count)},")
    _print_element(p, *tag)
    for value in stride:
        p.write(f", {p.name_of(value)}")
    p.optional_attribute_dict(op)
    p.write(" : ")
    p.types([source[0].type, destination[0].type, tag[0].type])
