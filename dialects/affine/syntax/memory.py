"""The syntax of the ops that access memory."""

from __future__ import annotations

from pyopt.dialects.affine.ops import (
    Access,
    Dma,
    DmaStart,
    DmaWait,
    Load,
    Place,
    Prefetch,
    Read,
    Store,
    Subscripted,
    VectorLoad,
    VectorStore,
    Write,
)
from pyopt.dialects.affine.syntax.maps import InlineOperands, inline_text
from pyopt.dialects.memref.prefetching import Hints, print_from_hints
from pyopt.hints import Sequence
from pyopt.ir import (
    INDEX,
    AffineMapAttr,
    MemRefType,
    Operation,
    Type,
    Value,
    VectorType,
    pure,
)
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers


class _Element:
    """`%memref[%i + 1, symbol(%n)]`, read before the memref's type is known."""

    def __init__(self, p: Parser) -> None:
        self.memref = p.operand()
        self.inputs = InlineOperands(p)
        self.map = p.affine_map_of_values(self.inputs.parse)

    def resolve(self, p: Parser, type: Type) -> tuple[Value, list[Value]]:
        return p.resolve(self.memref, type), self.inputs.resolve()


def _element_text(p: Printer, place: Subscripted | Place) -> str:
    return f"{p.name_of(place.memref)}[{inline_text(p, place.map, place.map_operands)}]"


def _parse_memref_type(p: Parser) -> MemRefType:
    p.expect(":")
    return p.type_of(MemRefType)


def _parse_access_types(p: Parser, cls: type[Access]) -> tuple[Type, Type]:
    """The type of the memref, and that of what is loaded or stored."""
    memref = _parse_memref_type(p)
    if cls is Load or cls is Store:
        return memref, memref.element_type
    p.expect(",")
    return memref, p.type_of(VectorType)


@parsers.on(Read)
@pure
def parse_read(p: Parser, cls: type[Read]) -> Operation:
    element = _Element(p)
    attrs = p.optional_attribute_dict()
    memref_type, type = _parse_access_types(p, cls)
    return cls(*element.resolve(p, memref_type), element.map, type=type, attrs=attrs)


@parsers.on(Write)
@pure
def parse_write(p: Parser, cls: type[Write]) -> Operation:
    stored = p.operand()
    p.expect(",")
    element = _Element(p)
    attrs = p.optional_attribute_dict()
    memref_type, type = _parse_access_types(p, cls)
    return cls(p.resolve(stored, type), *element.resolve(p, memref_type), element.map, attrs=attrs)


@printers.on(Access)
@pure
def print_access(p: Printer, op: Access) -> None:
    p.write(f" {p.name_of(op.value)}, " if isinstance(op, Write) else " ")
    p.write(_element_text(p, op))
    p.optional_attribute_dict(op, ("map",))
    p.write(" : ")
    p.type(op.memref.type)
    if isinstance(op, (VectorLoad, VectorStore)):
        p.write(", ")
        p.type(op.type if op.results else op.uses[0].value.type)


@parsers.on(Prefetch)
def parse_prefetch(p: Parser, cls: type[Prefetch]) -> Operation:
    element = _Element(p)
    hints, attrs = Hints(p), p.optional_attribute_dict()
    memref, values = element.resolve(p, _parse_memref_type(p))
    return cls(memref, values, element.map, *hints.checked(p), attrs=attrs)


@printers.on(Prefetch)
def print_prefetch(p: Printer, op: Prefetch) -> None:
    p.write(f" {_element_text(p, op)}")
    print_from_hints(p, op, "map")


def _parse_places(p: Parser, cls: type[Dma]) -> list[_Element]:
    elements: list[_Element] = []
    for _ in cls.roles:
        elements.append(_Element(p))
        p.expect(",")
    return elements


def _build_dma(
    p: Parser,
    cls: type[Dma],
    elements: Sequence[_Element],
    types: Sequence[Type],
    counts: Sequence[OperandRef],
) -> Operation:
    values: list[Value] = []
    for element, type in zip(elements, types):
        memref, inputs = element.resolve(p, type)
        values += [memref, *inputs]
    maps = {f"{role}_map": AffineMapAttr(e.map) for role, e in zip(cls.roles, elements)}
    return cls(values + p.resolve_all(counts, INDEX), attrs=maps)


@parsers.on(DmaStart)
def parse_dma_start(p: Parser, cls: type[DmaStart]) -> Operation:
    elements = _parse_places(p, cls)
    counts = [p.operand()]
    if p.accept(","):
        counts += p.operands()
    if len(counts) not in (1, 3):
        raise p.error("expected two stride related operands", p.name_offset)
    types = p.colon_types()
    if len(types) != 3:
        raise p.error("expected three types", p.name_offset)
    return _build_dma(p, cls, elements, types, counts)


@parsers.on(DmaWait)
def parse_dma_wait(p: Parser, cls: type[DmaWait]) -> Operation:
    elements = _parse_places(p, cls)
    count = p.operand()
    type = p.colon_type()
    op = _build_dma(p, cls, elements, [type], [count])
    if not isinstance(type, MemRefType):
        raise p.error("expected tag to be of memref type", p.name_offset)
    return op


@printers.on(Dma)
def print_dma(p: Printer, op: Dma) -> None:
    places = op.places
    p.write(" " + "".join([_element_text(p, place) + ", " for place in places]))
    p.operands(op.counts)
    p.write(" : ")
    p.types([place.memref.type for place in places])
