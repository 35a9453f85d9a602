"""The syntax of the vector dialect that formats cannot say."""

from __future__ import annotations

from pyopt.dialects.vector.attributes import ITERATOR_TYPE, iterator_type
from pyopt.dialects.vector.constraints import fixed_vector
from pyopt.dialects.vector.ops import (
    Contraction,
    FromElements,
    Mask,
    OuterProduct,
    Transfer,
    TransferRead,
    TransferWrite,
    Yield,
    default_transfer_map,
    outer_product_type,
    transfer_mask_type,
)
from pyopt.interfaces.elements import parse_elements, print_elements
from pyopt.ir import (
    INDEX,
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    MemRefType,
    Operation,
    StringAttr,
    TensorType,
    Type,
    Value,
    VectorType,
    bool_attr,
    pure,
)
from pyopt.ir.fields import sizes_attribute
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers

_CONTRACTION_TRAITS = ("indexing_maps", "iterator_types", "kind")
_SEGMENTS = "operandSegmentSizes"


@parsers.on(FromElements)
@pure
def parse_from_elements(p: Parser, cls: type[FromElements]) -> Operation:
    return parse_elements(p, cls, "dest", fixed_vector)


printers.add(FromElements, print_elements)


# Products


@parsers.on(OuterProduct)
@pure
def parse_outer_product(p: Parser, cls: type[OuterProduct]) -> Operation:
    refs = p.operands()
    attrs = p.optional_attribute_dict()
    lhs = p.colon_type()
    p.expect(",")
    rhs = p.type()
    if len(refs) < 2:
        raise p.error("expected at least 2 operands", p.name_offset)
    if not isinstance(lhs, VectorType):
        raise p.error("expected vector type for operand #1", p.name_offset)
    type = outer_product_type(lhs, rhs)
    return cls.create(p.resolve_all(refs, [lhs, rhs, type][: len(refs)]), [type], attrs)


@printers.on(OuterProduct)
@pure
def print_outer_product(p: Printer, op: OuterProduct) -> None:
    p.write(" ")
    p.operands(op.operands)
    p.optional_attribute_dict(op, omit=() if op.acc else ("kind",))
    p.write(" : ")
    p.types(op.operand_types[:2])


@parsers.on(Contraction)
@pure
def parse_contraction(p: Parser, cls: type[Contraction]) -> Operation:
    start = p.start
    traits = p.attribute()
    if not isinstance(traits, DictionaryAttr):
        raise p.error("invalid kind of attribute specified", start)
    refs = [p.operand()]
    for _ in range(2):
        p.expect(",")
        refs.append(p.operand())
    if p.accept(","):
        raise p.error("takes no mask operands: put it in a 'vector.mask'", p.name_offset)
    attrs = {**p.optional_attribute_dict(), **traits.entries}
    types = p.colon_types()
    p.expect("into")
    type = p.type()
    operands = p.resolve_all(refs, [*types[:2], type])
    iterators = attrs.get("iterator_types")
    if not isinstance(iterators, ArrayAttr):
        raise p.error('expected "iterator_types" array attribute', start)
    attrs["iterator_types"] = ArrayAttr([_iterator(p, item, start) for item in iterators.items])
    return cls.create(operands, [type], attrs)


def _iterator(p: Parser, written: Attribute, offset: int) -> Attribute:
    name = written.value if isinstance(written, StringAttr) else str(written)
    if name not in ITERATOR_TYPE.cases:
        raise p.error(f"unexpected iterator_type ({name})", offset)
    return iterator_type.to_attribute(name)


@printers.on(Contraction)
@pure
def print_contraction(p: Printer, op: Contraction) -> None:
    traits = {name: op.attr_table[name] for name in _CONTRACTION_TRAITS}
    traits["iterator_types"] = ArrayAttr([StringAttr(name) for name in op.iterator_types])
    p.write(" ")
    p.attribute_dict(traits)
    p.write(" ")
    p.operands(op.operands)
    p.optional_attribute_dict(op, omit=_CONTRACTION_TRAITS)
    p.write(" : ")
    p.types(op.operand_types[:2])
    p.write(" into ")
    p.type(op.type)


# Transfers


class _TransferTail:
    """What both transfers end in: an optional mask, attributes, and two types."""

    def __init__(self, p: Parser, is_read: bool) -> None:
        self._mask: OperandRef | None = p.operand() if p.accept(",") else None
        self.attrs = p.optional_attribute_dict()
        self._types_offset = offset = p.start
        types = p.colon_types()
        if len(types) != 2:
            raise p.error("requires two types", offset)
        base, vector = types if is_read else types[::-1]
        is_base_valid = isinstance(base, MemRefType | TensorType)
        if not isinstance(vector, VectorType) and (is_base_valid or not is_read):
            raise p.error("requires vector type", offset)
        if not is_base_valid:
            raise p.error("requires memref or ranked tensor type", offset)
        self.base: Type = base
        self.vector: Type = vector
        map = self.attrs.get("permutation_map") or self._default_map(p)
        if not isinstance(map, AffineMapAttr):
            raise p.error("expected 'permutation_map' to be an affine map", offset)
        self._map = map.value
        self.attrs["permutation_map"] = map
        self.attrs.setdefault("in_bounds", ArrayAttr([bool_attr(False)] * self._map.num_results))

    def _default_map(self, p: Parser) -> Attribute:
        if not 0 <= self.vector.rank - self.base.element_type.rank <= self.base.rank:
            raise p.error(
                "expected a custom permutation_map when rank(source) != rank(destination)",
                self._types_offset,
            )
        return AffineMapAttr(default_transfer_map(self.base, self.vector))

    def mask(self, p: Parser) -> list[Value]:
        if self._mask is None:
            return []
        if isinstance(self.base.element_type, VectorType):
            raise p.error("does not support masks with vector element type", self._mask.offset)
        if self.vector.rank != self._map.num_results:
            raise p.error(
                "expected the same rank for the vector and the results of the permutation map",
                self._types_offset,
            )
        return [p.resolve(self._mask, transfer_mask_type(self.vector, self._map))]

    def create(self, cls: type[Transfer], groups: list[list[Value]], types: list[Type]) -> Transfer:
        self.attrs[_SEGMENTS] = sizes_attribute([len(group) for group in groups])
        return cls.create([value for group in groups for value in group], types, self.attrs)


@parsers.on(TransferRead)
@pure
def parse_transfer_read(p: Parser, cls: type[TransferRead]) -> Operation:
    base, indices = p.operand(), p.operands("[]")
    p.expect(",")
    padding = p.operand()
    tail = _TransferTail(p, is_read=True)
    groups = [
        [p.resolve(base, tail.base)],
        p.resolve_all(indices, INDEX),
        [p.resolve(padding, tail.base.element_type)],
        tail.mask(p),
    ]
    return tail.create(cls, groups, [tail.vector])


@parsers.on(TransferWrite)
@pure
def parse_transfer_write(p: Parser, cls: type[TransferWrite]) -> Operation:
    value = p.operand()
    p.expect(",")
    base, indices = p.operand(), p.operands("[]")
    tail = _TransferTail(p, is_read=False)
    groups = [
        [p.resolve(value, tail.vector)],
        [p.resolve(base, tail.base)],
        p.resolve_all(indices, INDEX),
        tail.mask(p),
    ]
    return tail.create(cls, groups, [tail.base] if isinstance(tail.base, TensorType) else [])


@printers.on(TransferRead)
@pure
def print_transfer_read(p: Printer, op: TransferRead) -> None:
    p.write(f" {_place_text(p, op)}, {p.name_of(op.padding)}")
    _print_transfer_tail(p, op, [op.base.type, op.type])


@printers.on(TransferWrite)
@pure
def print_transfer_write(p: Printer, op: TransferWrite) -> None:
    p.write(f" {p.name_of(op.value_to_store)}, {_place_text(p, op)}")
    _print_transfer_tail(p, op, [op.vector_type, op.base.type])


def _place_text(p: Printer, op: Transfer) -> str:
    return f"{p.name_of(op.base)}[{', '.join(map(p.name_of, op.indices))}]"


def _print_transfer_tail(p: Printer, op: Transfer, types: list[Type]) -> None:
    if op.mask is not None:
        p.write(f", {p.name_of(op.mask)}")
    implied = [_SEGMENTS]
    if op.permutation_map.is_minor_identity:
        implied.append("permutation_map")
    if not any(op.in_bounds):
        implied.append("in_bounds")
    p.optional_attribute_dict(op, omit=implied)
    p.write(" : ")
    p.types(types)


# Masks


@parsers.on(Mask)
def parse_mask(p: Parser, cls: type[Mask]) -> Operation:
    mask = p.operand()
    passthru = p.operand() if p.accept(",") else None
    body = p.region()
    inner = body.ops
    if len(inner) == 1 and not isinstance(inner[0], Yield):
        terminator = Yield(inner[0].results)
        terminator.location = p.location_at(p.name_offset)
        inner[0].block.append(terminator)
    p.complete_region(body)
    attrs = p.optional_attribute_dict()
    mask_type = p.colon_type()
    types = p.optional_arrow_types()
    operands = [p.resolve(mask, mask_type)]
    if passthru is not None:
        if not types:
            raise p.error("expects a result if passthru operand is provided", p.name_offset)
        operands.append(p.resolve(passthru, types[0]))
    return cls.create(operands, types, attrs, regions=[body])


@printers.on(Mask)
def print_mask(p: Printer, op: Mask) -> None:
    p.write(" ")
    p.operands(op.operands)
    p.write(" { ")
    p.op_without_results(op.masked_op or op.body.entry.terminator)
    p.write(" }")
    p.optional_attribute_dict(op)
    p.write(" : ")
    p.type(op.mask.type)
    if op.results:
        p.write(" -> ")
        p.types(op.types)
