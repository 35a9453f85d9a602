"""Writes an op as a file of bytecode."""

from __future__ import annotations

from pyopt.bytecode import format
from pyopt.bytecode.format import Sink
from pyopt.bytecode.properties import Properties
from pyopt.bytecode.resources import write_resources
from pyopt.bytecode.term_writer import Table, TermWriter
from pyopt.bytecode.use_orders import UseOrders
from pyopt.hints import final
from pyopt.ir.attributes import Attribute, DictionaryAttr
from pyopt.ir.block import Block, Region
from pyopt.ir.definition import OpDefinition
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.elements import ExternalResources
from pyopt.ir.locations import UNKNOWN
from pyopt.ir.operation import Operation, properties_of
from pyopt.ir.signature import Signature, signature_of
from pyopt.ir.source import BYTECODE_MAGIC
from pyopt.ir.traits import ISOLATED
from pyopt.ir.value import Value


def write_bytecode(
    op: Operation,
    version: int | None = None,
    external_resources: ExternalResources | None = None,
    with_resource_data: bool = True,
) -> list[bytes | memoryview]:
    """The file, in pieces. Raises `CompileError` if `version` cannot hold all of `op`."""
    version = format.LATEST_VERSION if version is None else version
    if not 0 <= version <= format.LATEST_VERSION:
        known = f"[0, {format.LATEST_VERSION}]"
        message = f"unsupported version requested {version}, must be in range {known}"
        raise CompileError(op.location, message)
    writer = _OpWriter(op, version)
    w, ops, file = writer.w, writer.sink, Sink()
    ops.flagged(1, False)
    writer.write_op(op)
    listing, resources = write_resources(w, external_resources or {}, with_resource_data)
    sizes = Sink()
    sizes.number(w.attributes.count)
    sizes.number(w.types.count)
    w.attributes.write_list(sizes)
    w.types.write_list(sizes)
    w.attributes.data.append(w.types.data)

    file.blob(BYTECODE_MAGIC)
    file.number(version)
    file.blob(format.PRODUCER.encode() + b"\0")
    file.section(format.DIALECTS, writer.dialect_section())
    file.section(format.TERM_SIZES, sizes)
    file.section(format.TERMS, w.attributes.data)
    file.section(format.OPS, ops)
    file.section(format.RESOURCE_SIZES, listing)
    file.section(format.RESOURCES, resources)
    file.section(format.STRINGS, w.string_section())
    if version >= format.PROPERTIES_SINCE:
        file.section(format.PROPERTIES, writer.property_section())
    return file.flush()


@final
class _Head:
    """What ops with one signature share: a name, and the bytes from attributes to result types."""

    def __init__(self, name: int, mask: int, middle: bytes) -> None:
        self.name = name
        self.mask = mask
        self.middle = middle


@final
class _OpWriter:
    def __init__(self, root: Operation, version: int) -> None:
        self.root = root
        self.version = version
        self.w = TermWriter()
        self.sink = Sink()
        self.middle = Sink()  # of the head being made
        self.names = Table()
        self.name_indices: dict[OpDefinition, int] = {}
        self.layouts: dict[OpDefinition, Properties] = {}
        self.properties: dict[bytes, int] = {}
        self.heads: dict[Signature, _Head] = {}
        self.values: dict[Value, int] = {}  # of the innermost isolated op
        self.value_count = 0  # in the regions around the current one
        self.blocks: dict[Block, int] = {}
        self.orders = UseOrders(root)

    def dialect_section(self) -> Sink:
        sink = Sink()
        sink.number(len(self.w.dialects))
        has_flag = int(self.version >= format.DIALECT_VERSIONS_SINCE)
        for name in self.w.dialects:
            sink.number(self.w.index_of_string(name) << has_flag)
        if self.version >= format.OPTIONAL_LOCATIONS_SINCE:
            sink.number(self.names.count)
        self.names.write_list(sink)
        return sink

    def property_section(self) -> Sink:
        sink = Sink()
        sink.number(len(self.properties))
        for data in self.properties:
            sink.number(len(data))
            sink.blob(data)
        return sink

    # Ops

    def write_op(self, op: Operation) -> None:
        sink, signature = self.sink, signature_of(op)
        head = self.heads.get(signature) if properties_of(op) is None else self.head(op)
        if head is None:
            head = self.heads[signature] = self.head(op)
        has_orders = self.has_unusual_orders(op)
        mask = head.mask | (format.HAS_USE_ORDERS if has_orders else 0)
        mask |= format.HAS_SUCCESSORS if op.successors else 0
        sink.number(head.name)
        sink.byte(mask | format.HAS_REGIONS if op.regions else mask)
        sink.number(self.w.index_of_location(op.location))
        sink.blob(head.middle)
        for use in op.uses:
            number = self.values.get(use.value, -1)
            if number < 0:
                raise op.error("uses a value that is not defined in a region around it")
            sink.number(number)
        if op.successors:
            sink.number(len(op.successors))
            for block in op.successors:
                if block not in self.blocks:
                    raise op.error("branching to block of a different region")
                sink.number(self.blocks[block])
        if has_orders:
            self.orders.write(sink, list(op.results))
        if op.regions:
            self.write_regions(op)

    def has_unusual_orders(self, op: Operation) -> bool:
        is_kept = self.version >= format.USE_ORDERS_SINCE and op is not self.root
        return is_kept and not all(self.orders.is_usual(result) for result in op.results)

    def head(self, op: Operation) -> _Head:
        definition, w, middle, mask = op.definition, self.w, self.middle, 0
        if definition not in self.layouts:
            self.layouts[definition] = Properties(definition, self.version)
            self.name_indices[definition] = self.add_name(definition)
        has_properties = self.version >= format.PROPERTIES_SINCE
        layout, table, opaque = self.layouts[definition], op.attr_table, properties_of(op)
        if has_properties:
            attrs = {name: table[name] for name in table if name not in layout.names}
        else:
            attrs = self.merged_attributes(op)
        if attrs:
            mask |= format.HAS_ATTRIBUTES
            middle.number(w.index_of(DictionaryAttr(attrs)))
        if has_properties and (layout.names or opaque is not None):
            mask |= format.HAS_PROPERTIES
            if opaque is None:
                layout.write(w, op)
            else:
                w.sink.number(w.index_of(opaque))
            middle.number(self.properties.setdefault(w.sink.take(), len(self.properties)))
        if op.results:
            mask |= format.HAS_RESULTS
            middle.number(len(op.results))
            for result in op.results:
                middle.number(w.index_of(result.type))
        if op.uses:
            mask |= format.HAS_OPERANDS
            middle.number(len(op.uses))
        return _Head(self.name_indices[definition], mask, middle.take())

    def add_name(self, definition: OpDefinition) -> int:
        dialect, _, mnemonic = definition.name.partition(".")
        number = self.w.index_of_string(mnemonic)
        if self.version >= format.PROPERTIES_SINCE:
            number = number << 1 | int(definition.registered)
        return self.names.add(self.w.index_of_dialect(dialect), number)

    def merged_attributes(self, op: Operation) -> dict[str, Attribute]:
        """Older versions store all attributes alike, and have no place for other properties."""
        if properties_of(op) is not None:
            raise self.too_old(op, "its properties")
        attrs = op.attrs
        for field in self.layouts[op.definition].plain:
            if field.get(op) != field.to_value(None):
                raise self.too_old(op, f"its property '{field.mlir_name}'")
            attrs.pop(field.mlir_name, None)
        return attrs

    def too_old(self, op: Operation, subject: str) -> CompileError:
        return op.error(
            f"would lose {subject} in bytecode version {self.version}; "
            f"use version {format.PROPERTIES_SINCE} or later"
        )

    # Regions

    def write_regions(self, op: Operation) -> None:
        is_isolated = bool(op.definition.traits & ISOLATED) or op is self.root
        sink, values, value_count, orders = self.sink, self.values, self.value_count, self.orders
        sink.flagged(len(op.regions), is_isolated)
        if is_isolated:
            self.values, self.value_count, self.orders = {}, 0, UseOrders(op)
            if self.version >= format.NESTED_SECTIONS_SINCE:
                self.sink = Sink()
        for region in op.regions:
            self.write_region(region)
        if self.sink is not sink:
            sink.section(format.OPS, self.sink)
        self.sink, self.values, self.value_count, self.orders = sink, values, value_count, orders

    def write_region(self, region: Region) -> None:
        blocks, outer_blocks, first = region.blocks, self.blocks, self.value_count
        self.sink.number(len(blocks))
        if not blocks:
            return
        self.blocks = {block: number for number, block in enumerate(blocks)}
        values, count = self.values, first
        for block in blocks:
            for argument in block.arguments:
                values[argument] = count
                count += 1
            op = block.first
            while op is not None:
                for result in op.results:
                    values[result] = count
                    count += 1
                op = op.next
        self.sink.number(count - first)
        self.value_count = count
        for block in blocks:
            self.write_block(block)
        self.blocks, self.value_count = outer_blocks, first

    def write_block(self, block: Block) -> None:
        sink, ops = self.sink, block.ops
        sink.flagged(len(ops), bool(block.arguments))
        if block.arguments:
            sink.number(len(block.arguments))
            may_omit = self.version >= format.OPTIONAL_LOCATIONS_SINCE
            for argument in block.arguments:
                type = self.w.index_of(argument.type)
                has_location = not may_omit or argument.location is not UNKNOWN
                sink.number(type << 1 | int(has_location) if may_omit else type)
                if has_location:
                    sink.number(self.w.index_of_location(argument.location))
            if self.version >= format.USE_ORDERS_SINCE:
                is_usual = all(self.orders.is_usual(argument) for argument in block.arguments)
                sink.byte(0 if is_usual else format.HAS_USE_ORDERS)
                if not is_usual:
                    self.orders.write(sink, block.arguments)
        for op in ops:
            self.write_op(op)
