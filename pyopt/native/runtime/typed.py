"""The runtime functions that exist once for each element type, such as `printMemrefF32`.

Each is a thin wrapper that hands a generic function of memref.ll the element's size and the
functions that print and compare one element.
"""

from __future__ import annotations

import re


class _Element:
    """An element type, made of as many scalars as its printf format has conversions."""

    def __init__(self, scalar: str, form: str, matches: str = "same_bits") -> None:
        self.scalar = scalar
        self.form = form
        self.count = form.count("%")
        self.size = self.count * _SCALARS[scalar][0]
        self.matches = matches


# For each scalar: its size, and the cast and the type with which it is passed to printf.
_SCALARS = {
    "i8": (1, "sext", "i32"),
    "i16": (2, "sext", "i32"),
    "i32": (4, "bitcast", "i32"),
    "i64": (8, "bitcast", "i64"),
    "half": (2, "fpext", "double"),
    "bfloat": (2, "fpext", "double"),
    "float": (4, "fpext", "double"),
    "double": (8, "bitcast", "double"),
}

_ROW = "(%g, %g, %g, %g)"
_ELEMENTS = {
    "I8": _Element("i8", "%c"),
    "I16": _Element("i16", "%d"),
    "I32": _Element("i32", "%d"),
    "I64": _Element("i64", "%lld"),
    "Ind": _Element("i64", "%llu"),
    "F16": _Element("half", "%g"),
    "BF16": _Element("bfloat", "%g"),
    "F32": _Element("float", "%g", "close_f32"),
    "F64": _Element("double", "%g", "close_f64"),
    "C32": _Element("float", "(%g,%g)", "equal_c32"),
    "C64": _Element("double", "(%g,%g)", "equal_c64"),
    "Vector4x4xf32": _Element("float", f"({_ROW},   {_ROW},   {_ROW},  {_ROW})"),
}

_TYPED_NAME = re.compile(
    r"(?P<c_interface>_mlir_ciface_)?(?P<job>printMemrefShape|printMemref|verifyMemRef)"
    rf"(?:(?P<rank>\d)d)?(?P<element>{'|'.join(_ELEMENTS)})"
)


def define_typed_functions(names: list[str]) -> str:
    """LLVM IR that defines each of `names` that is a typed runtime function."""
    matches = [match for name in names if (match := _TYPED_NAME.fullmatch(name))]
    elements = dict.fromkeys(match["element"] for match in matches)
    return "".join([*map(_define_element, elements), *map(_define_wrapper, matches)])


def _define_element(name: str) -> str:
    """Defines an element type's `%pyopt.Element` record and its printer."""
    element = _ELEMENTS[name]
    scalar = element.scalar
    _, cast, promoted = _SCALARS[scalar]
    loads = "".join(
        f"""
          %address{i} = getelementptr {scalar}, ptr %element, i64 {i}
          %scalar{i} = load {scalar}, ptr %address{i}, align 1
          %promoted{i} = {cast} {scalar} %scalar{i} to {promoted}"""
        for i in range(element.count)
    )
    arguments = ", ".join(f"{promoted} %promoted{i}" for i in range(element.count))
    return f"""
        @form.{name} = private constant [{len(element.form) + 1} x i8] c"{element.form}\\00"
        @element.{name} = private constant %pyopt.Element
            {{ i64 {element.size}, ptr @print.{name}, ptr @{element.matches} }}
        define private void @print.{name}(ptr %stream, ptr %element) {{ {loads}
          call i32 (ptr, ptr, ...) @fprintf(ptr %stream, ptr @form.{name}, {arguments})
          ret void
        }}
    """


def _define_wrapper(match: re.Match[str]) -> str:
    rank = "2" if match["element"].startswith("Vector") else match["rank"]
    verifies = match["job"] == "verifyMemRef"
    parameters: list[str] = []
    memrefs: list[str] = []
    setup = ""
    for memref in ("%actual", "%expected") if verifies else ("%memref",):
        if rank:
            parameters.append(f"ptr {memref}.descriptor")
        elif match["c_interface"]:
            parameters.append(f"ptr {memref}")
            setup += f"""
              {memref}.unranked = load %pyopt.Unranked, ptr {memref}
              {memref}.rank = extractvalue %pyopt.Unranked {memref}.unranked, 0
              {memref}.descriptor = extractvalue %pyopt.Unranked {memref}.unranked, 1"""
        elif verifies and memrefs:  # the plain function takes one rank for both memrefs
            parameters.append(f"ptr {memref}.descriptor")
            setup += f"\n{memref}.rank = add i64 %actual.rank, 0"
        else:
            parameters.append(f"i64 {memref}.rank, ptr {memref}.descriptor")
        memrefs.append(f"i64 {rank or f'{memref}.rank'}, ptr {memref}.descriptor")

    arguments = ", ".join([*memrefs, f"ptr @element.{match['element']}"])
    if verifies:
        result, body = "i64", f"%errors = call i64 @verify_memref({arguments})\nret i64 %errors"
    else:
        title = "@title.ranked" if rank else "@title.unranked"
        with_data = "false" if match["job"] == "printMemrefShape" else "true"
        result = "void"
        body = f"call void @print_memref({arguments}, ptr {title}, i1 {with_data})\nret void"
    return (
        f"\ndefine linkonce {result} @{match[0]}({', '.join(parameters)}) {{{setup}\n{body}\n}}\n"
    )
