"""Reads a file of bytecode: its sections, and the ops, regions and blocks in the last of them."""

from __future__ import annotations

from pyopt.bytecode import format
from pyopt.bytecode.properties import Properties
from pyopt.bytecode.resources import read_resources
from pyopt.bytecode.term_reader import TermReader
from pyopt.bytecode.use_orders import StoredOrder, read_orders
from pyopt.hints import Final, final
from pyopt.ir.attributes import Attribute, DictionaryAttr
from pyopt.ir.block import Block, Region
from pyopt.ir.context import MAX_NESTING, current_context
from pyopt.ir.definition import OpDefinition, definition_named, opaque_definition
from pyopt.ir.dialect import BEYOND_MLIR, accepts_generic_ops
from pyopt.ir.elements import ExternalResources
from pyopt.ir.invariants import constraint_failure
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.operation import (
    Operation,
    blank_operation,
    set_properties,
    set_regions,
    set_result_types,
    set_successors,
)
from pyopt.ir.source import Source
from pyopt.ir.types import NONE
from pyopt.ir.value import Value
from pyopt.syntax.foreign import explain_missing_dialect
from pyopt.syntax.parser import current_name

_REQUIRED: Final = (format.STRINGS, format.DIALECTS, format.TERMS, format.TERM_SIZES, format.OPS)


def read_bytecode(source: Source, block: Block) -> ExternalResources:
    """Appends the file's ops to `block`, unverified, and returns its external resources."""
    r = TermReader(source)
    sections: dict[int, tuple[int, int]] = {}
    while r.at < r.limit:
        code, span = r.section()
        if r.checked(code, format.PROPERTIES + 1, "section") in sections:
            raise r.error(f"there is a second section #{code}")
        sections[code] = span
    for code in _REQUIRED:
        if code not in sections:
            raise r.error(f"the file is cut short: it lacks section #{code}")
    reader = _OpReader(r)
    r.seek(sections[format.STRINGS])
    r.read_strings()
    r.seek(sections[format.DIALECTS])
    r.read_dialects()
    reader.read_names()
    r.seek(sections[format.TERM_SIZES])
    r.read_entries(sections[format.TERMS])
    if r.version >= format.PROPERTIES_SINCE:
        if format.PROPERTIES not in sections:
            raise r.refusal("invalid bytecode: the file is cut short: it lacks its properties")
        r.seek(sections[format.PROPERTIES])
        reader.read_property_list()
    external: ExternalResources = {}
    if format.RESOURCE_SIZES in sections:
        r.seek(sections[format.RESOURCE_SIZES])
        external = read_resources(r, sections.get(format.RESOURCES, (0, 0)))
    r.seek(sections[format.OPS])
    reader.read_file(block)
    return external


@final
class _Name:
    def __init__(self, text: str, was_registered: bool) -> None:
        self.text = text
        self.was_registered = was_registered
        self.definition: OpDefinition | None = None
        self.properties: Properties | None = None
        self.tables: dict[int, dict[str, Attribute]] = {}  # by their attributes and properties


@final
class _OpReader:
    """Each region reserves the next numbers for its values, and frees them at its end."""

    def __init__(self, r: TermReader) -> None:
        self.r = r
        self.names: list[_Name] = []
        self.property_spans: list[tuple[int, int]] = []
        self.orders: list[StoredOrder] = []
        self.values: list[Value | None] = []  # a value that is used early has a stand-in
        self.next_value = 0
        self.blocks: list[Block] = []
        self.depth = 0
        self.room = len(r.data)  # for values and blocks, of which each takes a byte

    def read_names(self) -> None:
        r = self.r
        if r.version >= format.OPTIONAL_LOCATIONS_SINCE:
            r.number()  # how many there are
        has_flag = int(r.version >= format.PROPERTIES_SINCE)
        while r.at < r.limit:
            dialect = r.dialect()
            for _ in range(r.count()):
                number = r.number()
                mnemonic = r.string(number >> has_flag)
                r.expand(len(dialect) + len(mnemonic))
                name = f"{dialect}.{mnemonic}" if mnemonic else dialect
                self.names.append(_Name(name, bool(number & has_flag)))

    def read_property_list(self) -> None:
        r = self.r
        count = r.count() if r.at < r.limit else 0
        self.property_spans = [r.skip(r.number()) for _ in range(count)]

    def read_file(self, block: Block) -> None:
        self.read_block(block)
        self.r.expect_end("the ops")
        for order in self.orders:
            order.apply(self.r)

    # Ops

    def read_op(self, block: Block) -> None:
        r = self.r
        name = self.names[r.checked(r.number(), len(self.names), "op name")]
        definition = name.definition or self.look_up(name)
        mask = r.byte()
        location = r.location(r.number())
        attributes = r.number() if mask & format.HAS_ATTRIBUTES else -1
        properties = r.number() if mask & format.HAS_PROPERTIES else -1
        if properties >= 0:
            r.checked(properties, len(self.property_spans), "set of properties")
        key = (attributes + 1) * (len(self.property_spans) + 1) + properties + 1
        table = name.tables.get(key)
        if table is None:
            table = name.tables[key] = self.attribute_table(
                name, definition, attributes, properties
            )
        types = [r.type(r.number()) for _ in range(r.count() if mask & format.HAS_RESULTS else 0)]
        operands = [self.operand() for _ in range(r.count() if mask & format.HAS_OPERANDS else 0)]
        op = blank_operation(definition, operands, table)
        op.location = location
        if properties >= 0 and not definition.registered:
            set_properties(op, self.untyped_properties(properties))
        set_result_types(op, types)
        block.append(op)
        if mask & format.HAS_SUCCESSORS:
            indices = [r.checked(r.number(), len(self.blocks), "block") for _ in range(r.count())]
            set_successors(op, [self.blocks[index] for index in indices])
        if mask & format.HAS_USE_ORDERS:
            self.orders += read_orders(r, op.results)
        if self.depth:
            for result in op.results:
                self.define(result)
        if mask & format.HAS_REGIONS:
            self.read_regions(op)

    def look_up(self, name: _Name) -> OpDefinition:
        if not name.text or "\0" in name.text:
            raise self.r.error(f"{name.text!r} cannot be the name of an op")
        dialect = name.text.partition(".")[0]
        is_opaque = dialect in BEYOND_MLIR and current_context().allow_unregistered
        find = opaque_definition if is_opaque and not name.was_registered else definition_named
        definition = name.definition = find(name.text)
        if not current_context().allow_unregistered and not accepts_generic_ops(dialect):
            raise self.r.refusal(
                f"dialect '{dialect}' is unknown. If this is intended, please use "
                "-allow-unregistered-dialect with the MLIR tool used"
            ).advise(explain_missing_dialect(dialect))
        return definition

    def attribute_table(
        self, name: _Name, definition: OpDefinition, attributes: int, properties: int
    ) -> dict[str, Attribute]:
        r = self.r
        written = self.entries(r.attribute(attributes)) if attributes >= 0 else {}
        r.expand(len(written))
        attrs = {current_name(definition, key): value for key, value in written.items()}
        if properties >= 0 and name.was_registered:
            if not definition.registered:
                message = f"cannot read the properties of '{name.text}', which is unknown"
                raise r.refusal(message).advise(explain_missing_dialect(definition.dialect_name))
            rest = r.seek(self.property_spans[properties])
            name.properties = name.properties or Properties(definition, r.version)
            attrs.update(name.properties.read(r))
            r.expect_end(f"the properties of '{name.text}', as {r.producer} wrote them")
            r.seek(rest)
        elif properties >= 0 and definition.registered:
            attrs.update(self.entries(self.untyped_properties(properties)))
        for field in definition.layout.attributes:
            if field.mlir_name in attrs:
                stored = field.constraint.as_property(attrs[field.mlir_name])
                if stored is None:
                    raise r.refusal(f"'{name.text}' op {constraint_failure(field)}")
                attrs[field.mlir_name] = stored
        return definition.with_defaults(attrs)

    def untyped_properties(self, index: int) -> Attribute:
        """Those of an op that its writer did not know: any one attribute."""
        rest = self.r.seek(self.property_spans[index])
        properties = self.r.attribute(self.r.number())
        self.r.seek(rest)
        return properties

    def entries(self, dictionary: Attribute) -> dict[str, Attribute]:
        if not isinstance(dictionary, DictionaryAttr):
            raise self.r.error("expected a dictionary of attributes")
        return dictionary.entries

    # Values

    def operand(self) -> Value:
        index = self.r.checked(self.r.number(), len(self.values), "value")
        value = self.values[index]
        if value is None:
            value = self.values[index] = Value(NONE)
        return value

    def define(self, value: Value) -> None:
        index = self.r.checked(self.next_value, len(self.values), "value")
        stand_in = self.values[index]
        if stand_in is not None:
            for use in reversed(stand_in.uses):
                use.set(value)
        self.values[index] = value
        self.next_value = index + 1

    # Regions

    def read_regions(self, op: Operation) -> None:
        r, values = self.r, self.values
        header = r.number()
        is_isolated = bool(header & 1)
        rest: tuple[int, int] | None = None
        if is_isolated:
            self.values = []
            if r.version >= format.NESTED_SECTIONS_SINCE:
                rest = r.seek(r.section()[1])
        self.depth += 1
        if self.depth > MAX_NESTING + 1:  # text needs no level for its implicit module
            raise r.refusal(f"nesting is limited to {MAX_NESTING} levels")
        set_regions(op, [self.read_region() for _ in range(header >> 1)])
        self.depth -= 1
        self.values = values
        if rest is not None:
            r.expect_end(f"the regions of '{op.name}'")
            r.seek(rest)

    def read_region(self) -> Region:
        r, region = self.r, Region()
        block_count = r.count()
        if block_count == 0:
            return region
        value_count = r.count()
        self.room -= block_count + value_count
        if self.room < 0:
            raise r.error("there is no room for so many blocks and values")
        next_value, blocks, first = self.next_value, self.blocks, len(self.values)
        self.values.extend([None] * value_count)
        self.next_value, self.blocks = first, [region.add_block() for _ in range(block_count)]
        for block in self.blocks:
            self.read_block(block)
        if self.next_value != len(self.values):
            raise r.error("a region lacks some of its values")
        del self.values[first:]
        self.next_value, self.blocks = next_value, blocks
        return region

    def read_block(self, block: Block) -> None:
        r = self.r
        header = r.number()
        if header & 1:
            has_flag = int(r.version >= format.OPTIONAL_LOCATIONS_SINCE)
            for _ in range(r.count()):
                number = r.number()
                type = r.type(number >> has_flag)
                location = r.location(r.number()) if number & 1 or not has_flag else UNKNOWN
                self.define(block.add_argument(type, location))
            if r.version >= format.USE_ORDERS_SINCE and r.byte():
                self.orders += read_orders(r, block.arguments)
        for _ in range(header >> 1):
            self.read_op(block)
