"""The hints in the syntax of `memref.prefetch` and `affine.prefetch`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING
from pyopt.ir import I32, IntegerAttr
from pyopt.syntax import Parser, Printer

if TYPE_CHECKING:
    from pyopt.dialects import affine, memref


class Hints:
    """`, read, locality<3>, data`. As in MLIR, the words are checked after the rest of the op."""

    def __init__(self, p: Parser) -> None:
        p.expect(",")
        self._access = p.keyword()
        for word in (",", "locality", "<"):
            p.expect(word)
        start = p.start
        locality = p.attribute(I32)
        if not isinstance(locality, IntegerAttr):
            raise p.error("invalid kind of attribute specified", start)
        self._locality = locality.value
        p.expect(">")
        p.expect(",")
        self._cache = p.keyword()

    def checked(self, p: Parser) -> tuple[bool, int, bool]:
        """The op's `is_write`, `locality_hint` and `is_data_cache`."""
        if self._access not in ("read", "write"):
            raise p.error("rw specifier has to be 'read' or 'write'", p.name_offset)
        if self._cache not in ("data", "instr"):
            raise p.error("cache type has to be 'data' or 'instr'", p.name_offset)
        return self._access == "write", self._locality, self._cache == "data"


def print_from_hints(p: Printer, op: affine.Prefetch | memref.Prefetch, *elided: str) -> None:
    """The hints, the attributes but for those and `elided`, and the type."""
    access, cache = "write" if op.is_write else "read", "data" if op.is_data_cache else "instr"
    p.write(f", {access}, locality<{op.locality_hint}>, {cache}")
    p.optional_attribute_dict(op, ("isWrite", "localityHint", "isDataCache", *elided))
    p.write(" : ")
    p.type(op.memref.type)
