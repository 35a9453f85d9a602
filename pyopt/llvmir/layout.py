"""Sizes and alignments, from an LLVM data layout string."""

from __future__ import annotations

from pyopt.llvmir.types import ARRAY, FLOAT, INTEGER, POINTER, STRUCT, VECTOR, IRType

_DEFAULTS = (
    "i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64-p:64:64"
)


def _power_of_two(size: int) -> int:
    return 1 << max(size - 1, 0).bit_length()


def _aligned(size: int, alignment: int) -> int:
    return -(-size // alignment) * alignment


class DataLayout:
    """Sizes and alignments are in bytes. A malformed string raises ValueError."""

    def __init__(self, text: str = "") -> None:
        # By letter and width or address space: the required and the preferred alignment.
        self._alignments: dict[tuple[str, int], tuple[int, int]] = {}
        self._pointer_widths: dict[int, tuple[int, int]] = {}  # each with that of an offset
        self._sizes: dict[str, int] = {}
        self.stack_space = 0
        self.stack_alignment = 0
        self.is_big_endian = False
        for entry in f"{_DEFAULTS}-{text}".split("-"):
            self._read(entry[:1], entry[1:].split(":"))

    def __eq__(self, other: object) -> bool:
        """Whether both lay out every type alike."""
        return isinstance(other, DataLayout) and self._rules() == other._rules()

    def _rules(self) -> tuple[object, ...]:
        return self._alignments, self._pointer_widths, self.is_big_endian

    def _read(self, letter: str, fields: list[str]) -> None:
        if letter in ("e", "E"):
            self.is_big_endian = letter == "E"
        elif letter == "S":
            self.stack_alignment = int(fields[0]) // 8
        elif letter == "A":
            self.stack_space = int(fields[0])
        elif letter in ("i", "f", "v", "a", "p"):
            key, *bits = [int(field.lstrip("ue").partition("(")[0] or 0) for field in fields]
            if letter == "p" and bits:
                self._pointer_widths[key] = (bits[0], bits[3] if len(bits) > 3 else bits[0])
                del bits[0]
            if not bits:
                raise ValueError(f"'{letter}{':'.join(fields)}' lacks an alignment")
            self._alignments[letter, key] = (max(bits[0] // 8, 1), max(bits[:2][-1] // 8, 1))

    def bits(self, type: IRType) -> int:
        """The width of a scalar or vector."""
        if type.kind == POINTER:
            return self._pointer_widths.get(type.width, self._pointer_widths[0])[0]
        return self.bits(type.parts[0]) * type.count if type.kind == VECTOR else type.width

    def offset_bits(self, pointer: IRType) -> int:
        """The width in which addresses are computed."""
        return self._pointer_widths.get(pointer.width, self._pointer_widths[0])[1]

    def stored_size(self, type: IRType) -> int:
        return self.size(type) if type.kind in (ARRAY, STRUCT) else (self.bits(type) + 7) // 8

    def size(self, type: IRType) -> int:
        """The distance between neighbours in an array."""
        size = self._sizes.get(type.text)
        if size is None:
            if type.kind == ARRAY:
                size = type.count * self.size(type.parts[0])
            else:
                end = (
                    self.offset(type, type.count) if type.kind == STRUCT else self.stored_size(type)
                )
                size = _aligned(end, self.alignment(type))
            self._sizes[type.text] = size
        return size

    def offset(self, struct: IRType, index: int) -> int:
        return self.offsets(struct)[index]

    def offsets(self, struct: IRType) -> list[int]:
        """Where each field starts, and where the last one ends."""
        starts, end = [], 0
        for field in struct.parts:
            starts.append(_aligned(end, 1 if struct.is_packed else self.alignment(field)))
            end = starts[-1] + self.size(field)
        return [*starts, end]

    def alignment(self, type: IRType, preferred: bool = False) -> int:
        table = self._alignments
        if type.kind == ARRAY:
            return self.alignment(type.parts[0], preferred)
        if type.kind == STRUCT:
            if type.is_packed and not preferred:
                return 1
            fields = [] if type.is_packed else [self.alignment(field) for field in type.parts]
            return max([table["a", 0][preferred], *fields])
        if type.kind == POINTER:
            return table.get(("p", type.width), table["p", 0])[preferred]
        if type.kind == INTEGER:
            widths = sorted([width for letter, width in table if letter == "i"])
            return table["i", next((w for w in widths if w >= type.width), widths[-1])][preferred]
        listed = table.get(("f" if type.kind == FLOAT else "v", self.bits(type)))
        return listed[preferred] if listed else _power_of_two(self.stored_size(type))
