"""The syntax of the structured ops."""

from __future__ import annotations

from pyopt.define import attrs as constraints
from pyopt.dialects.linalg import (
    ELEMENTWISE_KIND,
    ITERATOR_TYPE,
    MEMOIZED_MAPS,
    PARALLEL,
    REDUCTION,
    Broadcast,
    Contract,
    Elementwise,
    Generic,
    Map,
    Matmul,
    MatmulLike,
    Named,
    Reduce,
    Structured,
    Transpose,
    Yield,
)
from pyopt.dialects.linalg.indexing import scalar_type
from pyopt.dialects.linalg.scalars import UnsupportedTypeError
from pyopt.hints import Callable, Sequence, TypeVar
from pyopt.ir import (
    AffineMapAttr,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    Operation,
    Region,
    StringAttr,
    TensorType,
    Type,
    Value,
    create_operation,
    pure,
)
from pyopt.ir.definition import OpDefinition, definition_named
from pyopt.ir.fields import OPERAND_SEGMENTS, sizes_attribute
from pyopt.syntax import OperandRef, Parser, Printer, parsers, printers

StructuredT = TypeVar("StructuredT", bound=Structured)
AttributeT = TypeVar("AttributeT", bound=Attribute)

_IMPLIED = (OPERAND_SEGMENTS, MEMOIZED_MAPS)
_LEADING = ("kind", "indexing_maps")  # written before a named op's other attributes
_GENERIC_HEADER = ("doc", "indexing_maps", "iterator_types", "library_call")


def _attribute_of(p: Parser, kind: type[AttributeT]) -> AttributeT:
    start = p.start
    attribute = p.attribute()
    if not isinstance(attribute, kind):
        raise p.error("invalid kind of attribute specified", start)
    return attribute


class _Parts:
    """What has been read of a structured op."""

    def __init__(self, p: Parser, cls: type[Structured]) -> None:
        self.p = p
        self.definition = cls.op_definition
        self.attrs: dict[str, Attribute] = {}
        self.inputs: list[Value] = []
        self.outputs: list[Value] = []

    def add_attributes(self, attrs: dict[str, Attribute]) -> None:
        for name in attrs.keys() & self.attrs.keys():
            message = f"attribute '{name}' occurs more than once in the attribute list"
            raise self.p.plain_error(message, self.p.name_offset)
        self.attrs |= attrs

    def read_operands(self) -> None:
        """`<{properties}> {attributes} ins(...) outs(...)`, each of which may be missing."""
        p = self.p
        if p.accept("<"):
            self.add_attributes(dict(_attribute_of(p, DictionaryAttr).entries))
            p.expect(">")
        start = p.start
        self.add_attributes(p.optional_attribute_dict())
        inputs, outputs = self._group("ins"), self._group("outs")
        self.inputs, self.outputs = p.resolve_all(*inputs), p.resolve_all(*outputs)
        p.check_inherent(self.definition, self.attrs, p.error_prefix, start)

    def _group(self, keyword: str) -> tuple[list[OperandRef], list[Type], int]:
        p = self.p
        if not p.accept(keyword):
            return [], [], p.start
        opening = p.start
        p.expect("(")
        start = p.start if keyword == "ins" else opening
        refs, types = p.operands(), p.colon_types()
        p.expect(")")
        return refs, types, start

    def read_trailing_attributes(self) -> None:
        self.add_attributes(self.p.optional_attribute_dict())

    def read_dimensions(self, name: str) -> None:
        """`name = [0, 1]`."""
        self.p.expect(name)
        self.p.expect("=")
        dimensions = self.p.list_of(self.p.integer, "[]")
        self.add_attributes({name: constraints.dense_i64_array.to_attribute(dimensions)})

    def create(
        self, cls: type[StructuredT], region: Region, types: Sequence[Type] | None = None
    ) -> StructuredT:
        """The op. Without `types`, it has a result for each tensor init."""
        if self.definition.layout.operand_segments:
            self.attrs[OPERAND_SEGMENTS] = sizes_attribute([len(self.inputs), len(self.outputs)])
        if types is None:
            types = [value.type for value in self.outputs if isinstance(value.type, TensorType)]
        return cls.create(self.inputs + self.outputs, types, self.attrs, regions=[region])


def _print_operands(p: Printer, op: Structured) -> None:
    operands, count = op.operands, op.num_inputs
    for keyword, values in (" ins(", operands[:count]), (" outs(", operands[count:]):
        if values:
            p.write(keyword)
            p.typed_operands(values)
            p.write(")")


# linalg.generic


@parsers.on(Generic)
def parse_generic(p: Parser, cls: type[Generic]) -> Operation:
    parts, start = _Parts(p, cls), p.start
    parts.add_attributes(dict(_attribute_of(p, DictionaryAttr).entries))
    names = parts.attrs.get("iterator_types")
    if not isinstance(names, ArrayAttr):
        raise p.error('expected "iterator_types" array attribute', start)
    parts.attrs["iterator_types"] = ArrayAttr([_iterator_type(p, name) for name in names.items])
    parts.read_operands()
    if p.accept("attrs"):
        p.expect("=")
        parts.read_trailing_attributes()
    return parts.create(cls, p.region(), p.optional_arrow_types())


def _iterator_type(p: Parser, name: Attribute) -> Attribute:
    if ITERATOR_TYPE.accepts(name):
        return name
    text = name.value if isinstance(name, StringAttr) else str(name)
    if text not in (PARALLEL, REDUCTION):
        raise p.error(f"unexpected iterator_type ({text})")
    return ITERATOR_TYPE.to_attribute(text)


@printers.on(Generic)
def print_generic(p: Printer, op: Generic) -> None:
    header = {name: op.attr_table[name] for name in _GENERIC_HEADER if name in op.attr_table}
    header["iterator_types"] = constraints.string_array.to_attribute(op.iterator_types)
    p.write(" ")
    p.attribute(DictionaryAttr(header))
    _print_operands(p, op)
    if len(op.attr_table) > len(header) + 1:
        p.write(" attrs = ")
        p.optional_attribute_dict(op, (*_GENERIC_HEADER, OPERAND_SEGMENTS))
    p.write(" ")
    p.region(op.region)
    p.arrow_types(op.types)


@parsers.on(Yield)
@pure
def parse_yield(p: Parser, cls: type[Yield]) -> Operation:
    start = p.start
    refs, attrs = p.operands(), p.optional_attribute_dict()
    return cls.create(p.resolve_all(refs, p.colon_types() if refs else [], start), (), attrs)


@printers.on(Yield)
@pure
def print_yield(p: Printer, op: Yield) -> None:
    if op.uses:
        p.write(" ")
        p.operands(op.operands)
    p.optional_attribute_dict(op)
    if op.uses:
        p.write(" : ")
        p.types(op.operand_types)


# Named ops


def _finish_named(parts: _Parts, cls: type[Named]) -> Named:
    p, start = parts.p, parts.p.start
    parts.read_operands()
    parts.read_trailing_attributes()
    op = parts.create(cls, Region(), p.optional_arrow_types())
    if len(op.uses) != op.arity:
        raise p.error(
            f"[parseNamedStructuredOpRegion] ods-gen generated region expects {op.arity} args, "
            f"got {len(op.uses)}"
        )
    try:
        op.after_construction()
    except UnsupportedTypeError as error:
        raise p.error(str(error), start) from None
    return op


@parsers.on(Named)
@pure
def parse_named(p: Parser, cls: type[Named]) -> Operation:
    return _finish_named(_Parts(p, cls), cls)


@printers.on(Named)
@pure
def print_named(p: Printer, op: Named) -> None:
    declared = op.definition.inherent_names
    p.optional_attribute_dict(op, [*_IMPLIED, *[name for name in _LEADING if name in declared]])
    _print_operands(p, op)
    p.arrow_types(op.types)


def _read_map_array(p: Parser) -> ArrayAttr:
    maps = _attribute_of(p, ArrayAttr)
    if not constraints.affine_map_array.accepts(maps):
        raise p.error("element of indexing_maps array is not an affine_map")
    return maps


def _read_map_list(p: Parser) -> ArrayAttr:
    def read_map() -> Attribute:
        map = p.attribute()
        if not isinstance(map, AffineMapAttr):
            raise p.error("expected affine map attribute")
        return map

    p.expect("[")
    maps = p.list_of(read_map)
    p.expect("]")
    return ArrayAttr(maps)


def _read_maps(parts: _Parts, read: Callable[[Parser], ArrayAttr]) -> None:
    if parts.p.accept("indexing_maps"):
        parts.p.expect("=")
        parts.attrs["indexing_maps"] = read(parts.p)


def _print_maps(p: Printer, op: Structured) -> None:
    p.write(" indexing_maps = ")
    p.attribute(constraints.affine_map_array.to_attribute(op.maps))


@parsers.on(MatmulLike, Contract)
@pure
def parse_contraction(p: Parser, cls: type[Named]) -> Operation:
    parts = _Parts(p, cls)
    _read_maps(parts, _read_map_array if cls in (Matmul, Contract) else _read_map_list)
    if cls is Contract and not parts.attrs:
        raise p.error("expected 'indexing_maps' attribute")
    return _finish_named(parts, cls)


@printers.on(MatmulLike, Contract)
@pure
def print_contraction(p: Printer, op: MatmulLike | Contract) -> None:
    if isinstance(op, Contract) or op.maps != op.default_maps:
        _print_maps(p, op)
    print_named(p, op)


@parsers.on(Elementwise)
@pure
def parse_elementwise(p: Parser, cls: type[Elementwise]) -> Operation:
    parts = _Parts(p, cls)
    p.expect("kind")
    p.expect("=")
    parts.attrs["kind"] = p.attribute()
    if not ELEMENTWISE_KIND.accepts(parts.attrs["kind"]):
        raise p.error("expected ElementwiseKind attribute")
    _read_maps(parts, _read_map_list)
    return _finish_named(parts, cls)


@printers.on(Elementwise)
@pure
def print_elementwise(p: Printer, op: Elementwise) -> None:
    p.write(" kind=")
    p.attribute(op.attr_table["kind"])
    if op.maps != op.default_maps:
        _print_maps(p, op)
    print_named(p, op)


# linalg.transpose and linalg.broadcast

_DIMENSIONS = {Transpose: "permutation", Broadcast: "dimensions", Reduce: "dimensions"}


def _print_dimensions(p: Printer, op: Structured) -> None:
    """The op's list of dimensions, if it has one, and then its other attributes."""
    name = _DIMENSIONS.get(type(op), "")
    if name:
        p.write(f" {name} = {list(getattr(op, name))} ")
    p.optional_attribute_dict(op, [name])


@parsers.on(Transpose, Broadcast)
def parse_rearrangement(p: Parser, cls: type[Structured]) -> Operation:
    parts = _Parts(p, cls)
    parts.read_operands()
    parts.read_dimensions(_DIMENSIONS[cls])
    parts.read_trailing_attributes()
    op = parts.create(cls, Region())
    op.after_construction()
    for argument, operand in zip(op.body.arguments, op.operands):
        argument.argument_location = operand.location
    op.body.terminator.location = p.location_at(p.name_offset)
    return op


@printers.on(Transpose, Broadcast)
@pure
def print_rearrangement(p: Printer, op: Structured) -> None:
    _print_operands(p, op)
    _print_dimensions(p, op)


# linalg.map and linalg.reduce, whose body can be just the name of an op


def _payload_operands(op: Structured) -> list[Value]:
    """What the one op of a body in short form takes."""
    *inputs, init = op.body.arguments
    return [init, *inputs] if isinstance(op, Reduce) else inputs


def _read_payload(p: Parser) -> tuple[OpDefinition, dict[str, Attribute]]:
    name = p.keyword()
    payload = definition_named(name), p.optional_attribute_dict()
    p.expect("}")
    return payload


@parsers.on(Map, Reduce)
def parse_with_payload(p: Parser, cls: type[Structured]) -> Operation:
    payload = _read_payload(p) if p.accept("{") else None
    parts = _Parts(p, cls)
    parts.read_operands()
    if cls is Reduce:
        parts.read_dimensions("dimensions")
    parts.read_trailing_attributes()
    if payload is None:
        return parts.create(cls, p.region(p.arguments("()", with_type=True)))
    op = parts.create(cls, Region())
    if op.uses:
        body, type = op.add_body(), scalar_type(op.operand_types[-1])
        scalar = create_operation(payload[0], _payload_operands(op), [type], payload[1])
        for nested in scalar, Yield(scalar.results):
            nested.location = p.location_at(p.name_offset)
            body.append(nested)
    return op


def _short_payload(op: Structured) -> Operation | None:
    first, *rest = op.body.ops
    is_plain = len(rest) == 1 and first.uses and len(first.results) == 1 and not first.regions
    if is_plain and first.operands == _payload_operands(op) and op.yielded == [first.result]:
        return first
    return None


@printers.on(Map, Reduce)
def print_with_payload(p: Printer, op: Structured) -> None:
    payload = _short_payload(op)
    if payload is not None:
        p.write(" { " + payload.name)
        attrs = payload.attr_table
        p.optional_attribute_dict(
            payload, [name for name in attrs if str(attrs[name]) == "#arith.fastmath<none>"]
        )
        p.write(" }")
    _print_operands(p, op)
    _print_dimensions(p, op)
    if payload is None:
        p.indent()
        p.newline()
        for argument in op.body.arguments:
            p.write(", " if argument.index else "(")
            p.argument(argument)
        p.write(") ")
        p.region(op.regions[0], entry_arguments=False)
        p.dedent()
