"""The C types that are laid out and passed as MLIR's are after lowering."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir import BaseMemRefType, BaseTensorType, ComplexType, Type

_SCALARS = {
    "i1": "bool",
    "index": "int64_t",
    **{f"{sign}i{width}": f"int{width}_t" for sign in ("", "s") for width in (8, 16, 32, 64)},
    **{f"ui{width}": f"uint{width}_t" for width in (8, 16, 32, 64)},
    "f16": "_Float16",
    "f32": "float",
    "f64": "double",
    "!llvm.ptr": "void *",
}
_AS_BITS = {"bf16": "uint16_t"}  # in memory only


class NoCTypeError(Exception):
    """C cannot pass a type in the way that LLVM does."""


def is_array(type: Type) -> bool:
    """Whether values of `type` are passed as descriptors."""
    return isinstance(type, BaseMemRefType | BaseTensorType)


def declare(c_type: str, name: str) -> str:
    return f"{c_type}{'' if c_type.endswith('*') else ' '}{name}"


def scalar(type: Type) -> str:
    if str(type) not in _SCALARS:
        raise NoCTypeError(f"C has no counterpart of '{type}'")
    return _SCALARS[str(type)]


class Structs:
    """The structs that a header needs. Each is named by its layout, so headers can share them."""

    def __init__(self) -> None:
        self.fields: dict[str, list[str]] = {}

    def _define(self, tag: str, fields: list[str]) -> str:
        self.fields.setdefault(f"pyopt_{tag}", fields)
        return f"pyopt_{tag}"

    def stored(self, type: Type) -> str:
        """The type of a value in memory."""
        if isinstance(type, ComplexType):
            part = scalar(type.part_type)
            return self._define(_tag(type), [f"{part} real", f"{part} imag"])
        if not is_array(type):
            return _AS_BITS.get(str(type)) or scalar(type)
        fields = [declare(*field) for field in self._descriptor_head(type)]
        if type.has_rank and type.rank:
            fields += [f"int64_t {name}[{type.rank}]" for name in ("sizes", "strides")]
        return self._define(_tag(type), fields)

    def results(self, types: Sequence[Type]) -> str:
        """The type that a C interface stores its results in."""
        if len(types) == 1:
            return self.stored(types[0])
        fields = [declare(self.stored(type), f"result{n}") for n, type in enumerate(types)]
        return self._define("_".join(["results", *map(_tag, types)]), fields)

    def pointer_to_elements(self, type: Type) -> str:
        return declare(self.stored(type.element_type) if _has_c_elements(type) else "void", "*")

    def _descriptor_head(self, type: Type) -> list[tuple[str, str]]:
        if not type.has_rank:
            return [("int64_t", "rank"), ("void *", "descriptor")]
        pointer = self.pointer_to_elements(type)
        return [(pointer, "allocated"), (pointer, "aligned"), ("int64_t", "offset")]

    def spread(self, type: Type, name: str) -> list[str]:
        """The parameters for one argument, which LLVM passes a field at a time."""
        if isinstance(type, ComplexType):
            fields = [(scalar(type.part_type), part) for part in ("real", "imag")]
        elif is_array(type):
            dims = range(type.rank if type.has_rank else 0)
            extents = [("int64_t", f"{kind}{dim}") for kind in ("size", "stride") for dim in dims]
            fields = self._descriptor_head(type) + extents
        else:
            return [declare(scalar(type), name)]
        return [declare(c_type, f"{name}_{field}") for c_type, field in fields]

    def definitions(self) -> list[str]:
        return [
            f"#ifndef {name.upper()}\n#define {name.upper()}\ntypedef struct {{\n"
            + "".join(f"  {field};\n" for field in fields)
            + f"}} {name};\n#endif"
            for name, fields in self.fields.items()
        ]


def _has_c_elements(type: Type) -> bool:
    element = type.element_type
    if isinstance(element, ComplexType):
        return str(element.part_type) in _SCALARS
    return str(element) in _SCALARS or str(element) in _AS_BITS


def _tag(type: Type) -> str:
    """A piece of an identifier. Only the spellings in the tables above get into it."""
    if isinstance(type, ComplexType):
        return f"complex_{type.part_type}"
    if not is_array(type):
        return str(type).removeprefix("!llvm.")
    if not type.has_rank:
        return "memref_unranked"
    return f"memref_{type.rank}d_{_tag(type.element_type) if _has_c_elements(type) else 'void'}"
