"""LLVM's types, as far as layout and constant folding need to know them."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.ir.floats import FORMATS
from pyopt.llvmir.text import identifier

INTEGER, FLOAT, POINTER, VECTOR, ARRAY, STRUCT, OTHER = range(7)

FLOAT_NAMES = {
    "f16": "half",
    "bf16": "bfloat",
    "f32": "float",
    "f64": "double",
    "f80": "x86_fp80",
    "f128": "fp128",
}


class IRType:
    """`width` is a number's bits or a pointer's address space; `parts` the element or fields."""

    def __init__(
        self,
        kind: int,
        text: str,
        mangled: str,
        width: int = 0,
        parts: Sequence[IRType] = (),
        count: int = 0,
    ) -> None:
        self.kind = kind
        self.text = text
        self.mangled = mangled  # in the name of an overloaded intrinsic
        self.width = width
        self.parts = parts
        self.count = count
        self.is_scalable = False
        self.is_packed = False
        self.definition = ""  # of a named struct: what follows `%name = type`

    def part(self, index: int) -> IRType:
        return self.parts[index if self.kind == STRUCT else 0]

    def nested(self) -> list[IRType]:
        """This type and all in it, each once, outer before inner."""
        found: dict[IRType, None] = {}
        pending = [self]
        while pending:
            type = pending.pop()
            if type not in found:
                found[type] = None
                pending += reversed(type.parts)
        return list(found)

    @property
    def scalar(self) -> IRType:
        return self.parts[0] if self.kind == VECTOR else self

    def __str__(self) -> str:
        return self.text


def integer_type(width: int) -> IRType:
    return IRType(INTEGER, f"i{width}", f"i{width}", width)


def float_type(name: str) -> IRType:
    """From MLIR's name for it, which is also its mangled name."""
    return IRType(FLOAT, FLOAT_NAMES[name], name, FORMATS[name].width)


def pointer_type(space: int = 0) -> IRType:
    return IRType(POINTER, f"ptr addrspace({space})" if space else "ptr", f"p{space}", space)


def vector_type(element: IRType, count: int, is_scalable: bool = False) -> IRType:
    text = f"<{'vscale x ' * is_scalable}{count} x {element}>"
    type = IRType(
        VECTOR, text, f"{'nx' * is_scalable}v{count}{element.mangled}", 0, [element], count
    )
    type.is_scalable = is_scalable
    return type


def array_type(element: IRType, count: int) -> IRType:
    return IRType(
        ARRAY, f"[{count} x {element}]", f"a{count}{element.mangled}", 0, [element], count
    )


def braced(items: Sequence[str], is_packed: bool) -> str:
    """A struct's fields, or their values."""
    text = f"{{ {', '.join(items)} }}" if items else "{}"
    return f"<{text}>" if is_packed else text


def struct_type(fields: Sequence[IRType], is_packed: bool = False) -> IRType:
    text = braced([field.text for field in fields], is_packed)
    mangled = f"sl_{''.join([field.mangled for field in fields])}s"
    type = IRType(STRUCT, text, mangled, 0, fields, len(fields))
    type.is_packed = is_packed
    return type


def named_struct_type(name: str, body: IRType | None) -> IRType:
    type = IRType(STRUCT, identifier("%", name), f"s_{name}s")
    type.definition = "opaque"
    if body is not None:
        type.parts, type.count, type.is_packed = body.parts, body.count, body.is_packed
        type.definition = body.text
    return type


def other_type(text: str, mangled: str = "", width: int = 0) -> IRType:
    return IRType(OTHER, text, mangled or text, width)


I1, I8, I32, I64 = map(integer_type, (1, 8, 32, 64))
PTR = pointer_type()
VOID = other_type("void", "isVoid")
METADATA = other_type("metadata", "Metadata")
KEYWORD_TYPES = {
    "void": VOID,
    "metadata": METADATA,
    "label": other_type("label"),
    "token": other_type("token"),
    "ppc_fp128": other_type("ppc_fp128", "ppcf128", 128),
    "x86_amx": other_type("x86_amx", "x86amx"),
}
