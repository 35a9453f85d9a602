"""The properties of an op: the attributes that it declares, stored without their names.

They come in the order of their names. Then come those that MLIR holds as plain values, and last the
sizes of the operand and result segments.
"""

from __future__ import annotations

from pyopt.bytecode.format import PLAIN_SEGMENTS_SINCE, Sink
from pyopt.bytecode.term_reader import TermReader
from pyopt.bytecode.term_writer import TermWriter
from pyopt.hints import Final, final
from pyopt.ir.attributes import Attribute, IntegerAttr
from pyopt.ir.definition import OpDefinition
from pyopt.ir.fields import AttributeField, sizes_attribute, sizes_in
from pyopt.ir.integers import unsigned
from pyopt.ir.operation import Operation
from pyopt.ir.types import I1, Type

_MOST_INDEX_BITS: Final = 8


@final
class Properties:
    """How ops of one kind store their properties in one version of the format."""

    def __init__(self, definition: OpDefinition, version: int) -> None:
        layout = definition.layout
        # MLIR 22 has no place for these, so they go with the other attributes. MLIR 23's are last.
        self.newer: tuple[str, ...] = getattr(definition.op_class, "newer_attributes", ())
        self.names = definition.inherent_names.difference(self.newer)
        self.plain = [field for field in layout.attributes if field.constraint.is_plain_property]
        self.segments: dict[str, int] = {}  # each with its length
        if version >= PLAIN_SEGMENTS_SINCE and layout.operand_segments:
            self.segments[layout.operand_segments] = len(layout.operands)
        if version >= PLAIN_SEGMENTS_SINCE and layout.result_segments:
            self.segments[layout.result_segments] = len(layout.results)
        required = {f.mlir_name: f.is_required for f in layout.attributes if f not in self.plain}
        required.update({name: True for name in layout.size_names if name not in self.segments})
        self.attributes = sorted(item for item in required.items() if item[0] not in self.newer)

    def read(self, r: TermReader) -> dict[str, Attribute]:
        attrs: dict[str, Attribute] = {}
        for name, is_required in self.attributes:
            attribute = r.attribute(r.number()) if is_required else r.optional_attribute()
            if attribute is not None:
                attrs[name] = attribute
        for field in self.plain:
            type = _number_type(field)
            if type is None:
                attrs[field.mlir_name] = field.constraint.to_attribute(r.byte() != 0)
            else:
                attrs[field.mlir_name] = IntegerAttr(r.number(), type)
        for name, length in self.segments.items():
            attrs[name] = sizes_attribute(_read_sizes(r, length))
        for name in self.newer if r.at < r.limit else ():
            if (attribute := r.optional_attribute()) is not None:
                attrs[name] = attribute
        return attrs

    def write(self, w: TermWriter, op: Operation) -> None:
        for name, is_required in self.attributes:
            attribute = op.attr_table.get(name)
            if not is_required:
                w.optional_attribute(attribute)
            elif attribute is None:
                raise op.error(f"requires attribute '{name}'")
            else:
                w.sink.number(w.index_of(attribute))
        for field in self.plain:
            type, value = _number_type(field), field.get(op)
            number = field.constraint.to_attribute(value)
            if type is not None and isinstance(number, IntegerAttr):
                w.sink.number(unsigned(number.value, type.width))
            else:
                w.sink.byte(int(bool(value)))
        for name in self.segments:
            _write_sizes(w.sink, sizes_in(op, name))


def _number_type(field: AttributeField) -> Type | None:
    """The type of a plain property, as its default shows it; None for a flag."""
    default = field.default
    return default.type if isinstance(default, IntegerAttr) and default.type is not I1 else None


def _read_sizes(r: TermReader, length: int) -> list[int]:
    """Sizes that are mostly zero are stored as the others, each with its index in its low bits."""
    sizes = [0] * length
    header = r.number()
    count, is_sparse = header >> 1, header & 1
    bits = r.checked(r.number(), _MOST_INDEX_BITS + 1, "index size") if is_sparse and count else 0
    for position in range(count):
        number = r.number()
        index = number & (1 << bits) - 1 if is_sparse else position
        sizes[r.checked(index, length, "segment")] = number >> bits
    return sizes


def _write_sizes(sink: Sink, sizes: list[int]) -> None:
    sink.flagged(len(sizes), False)
    for size in sizes:
        sink.number(unsigned(size, 32))
