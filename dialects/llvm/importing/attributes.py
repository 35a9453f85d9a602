"""The attributes of functions, calls and parameters."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm import enums
from pyopt.dialects.llvm.importing.importer import Importer
from pyopt.dialects.llvm.importing.listing import text_of
from pyopt.dialects.llvm.importing.reader import Keywords
from pyopt.dialects.llvm.translate.attributes import (
    ACCESSES,
    ALLOCATION_KINDS,
    FLAGS,
    MEMORY_LOCATIONS,
    STRING_FIELDS,
    calling_convention,
)
from pyopt.hints import Any, Sequence
from pyopt.ir import (
    I32,
    I64,
    UNIT,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    IntegerAttr,
    StringAttr,
    TypeAttr,
)
from pyopt.llvmir.attributes import TAKE_NUMBERS

_PLAIN_PARAMETERS = """
    allocalign allocptr inreg nest noalias nofree nonnull noundef readnone readonly returned
    signext writeonly zeroext
""".split()  # noqa: SIM905
_TYPED_PARAMETERS = ("byref", "byval", "elementtype", "inalloca", "preallocated", "sret")
_CALL_FLAGS = (
    "always_inline",
    "convergent",
    "inline_hint",
    "no_inline",
    "no_unwind",
    "will_return",
)
_ALSO_PASSED = ('"target-cpu"', '"prefer-vector-width"', '"reciprocal-estimates"')  # as in MLIR
_CONVENTIONS = {calling_convention(name): name for name in enums.CALLING_CONVENTION.cases}
_NUMBERED_CONVENTIONS = {f"cc{n}": name for name, n in enums.CALLING_CONVENTION.cases.items()}


def convention_in(keywords: Keywords, im: Importer) -> str:
    for word in keywords:
        if name := _CONVENTIONS.get(word) or _NUMBERED_CONVENTIONS.get(word):
            return name
        if word.startswith(("cc", "amdgpu_", "riscv_", "aarch64_")) or word.endswith("cc"):
            raise im.error(f"unsupported calling convention: {word}")
    return "ccc"


def parameter_attributes(keywords: Keywords, im: Importer) -> dict[str, Attribute]:
    attrs: dict[str, Attribute] = {}
    for word, argument in keywords.items():
        if word in _PLAIN_PARAMETERS:
            attrs[f"llvm.{word}"] = UNIT
        elif word in _TYPED_PARAMETERS:
            attrs[f"llvm.{word}"] = TypeAttr(im.reader(argument).type())
        elif word in TAKE_NUMBERS:
            attrs[f"llvm.{word}"] = IntegerAttr(int(argument[0]), I64)
        elif word == "captures" and argument == ["none"]:
            attrs["llvm.nocapture"] = UNIT
        elif word == "range":
            width, lower, _, upper = argument
            attrs["llvm.range"] = llvm.ConstantRangeAttr(int(width[1:]), int(lower), int(upper))
    return attrs


def attribute_lists(parameters: Sequence[Keywords], im: Importer) -> ArrayAttr | None:
    """For the `arg_attrs` or `res_attrs` of a call."""
    dictionaries = [parameter_attributes(keywords, im) for keywords in parameters]
    return ArrayAttr([*map(DictionaryAttr, dictionaries)]) if any(dictionaries) else None


def _accesses(keywords: Keywords) -> dict[str, int]:
    """How each location may be accessed, as a position in `ACCESSES`."""
    parts = "".join(keywords.get("memory", ["readwrite"])).split(",")
    given = dict([f"other:{part}".split(":")[-2:] for part in parts])
    default = given.get("other", "none")
    return {place: ACCESSES.index(given.get(place, default)) for place in MEMORY_LOCATIONS}


def memory_effects(*sources: Keywords) -> Attribute | None:
    """The effects that all of `sources` allow, unless that is every effect."""
    allowed = dict.fromkeys(MEMORY_LOCATIONS, 3)
    for accesses in map(_accesses, sources):
        allowed = {place: allowed[place] & accesses[place] for place in allowed}
    if min(allowed.values()) == 3:
        return None
    order = ["other", *[place for place in MEMORY_LOCATIONS if place != "other"]]
    return llvm.MemoryEffectsAttr(*[ACCESSES[allowed[place]] for place in order])


def call_fields(keywords: Keywords) -> dict[str, Any]:
    return {field: FLAGS[field] in keywords for field in _CALL_FLAGS}


def function_fields(keywords: Keywords, im: Importer) -> dict[str, Any]:
    """What the op has no field for is passed through."""
    rest = dict(keywords)
    fields: dict[str, Any] = {
        name: rest.pop(word, None) is not None for name, word in FLAGS.items()
    }
    for field in STRING_FIELDS:
        if (text := _take_string(rest, field.replace("_", "-"))) is not None:
            fields[field] = text == "true" if field.startswith("no_") else text
    if (text := _take_string(rest, "frame-pointer")) is not None:
        fields["frame_pointer"] = llvm.FramePointerKindAttr(text)
    if (text := _take_string(rest, "target-features")) is not None:
        fields["target_features"] = llvm.TargetFeaturesAttr(tuple(filter(None, text.split(","))))
    if (kind := rest.pop("uwtable", None)) is not None:
        fields["uwtable_kind"] = llvm.UWTableKindAttr(kind[0] if kind else "async")
    if bounds := rest.pop("vscale_range", None):
        low, high = (IntegerAttr(int(bound), I32) for bound in (bounds[0], bounds[-1]))
        fields["vscale_range"] = llvm.VScaleRangeAttr(low, high)
    rest = {word: keywords[word] for word in keywords if word in rest or word in _ALSO_PASSED}
    rest.pop("memory", None)
    return {**fields, "memory_effects": memory_effects(keywords), "passthrough": passed(rest, im)}


def _take_string(keywords: Keywords, key: str) -> str | None:
    argument = keywords.pop(f'"{key}"', None)
    return None if argument is None else text_of(argument[0]) if argument else ""


def passed(keywords: Keywords, im: Importer) -> ArrayAttr | None:
    """Each as a string, or as a key and a value."""
    items: list[Attribute] = []
    for word, argument in keywords.items():
        if word in _TYPED_PARAMETERS:
            im.warn("type attributes on a function are invalid, skipping it")
            continue
        key = StringAttr(text_of(word) if word[0] == '"' else word)
        if argument:
            text = text_of(argument[0]) if word[0] == '"' else str(_encoded(word, argument))
            items.append(ArrayAttr([key, StringAttr(text)]))
        else:
            items.append(key)
    return ArrayAttr(items) if items else None


def _encoded(word: str, argument: list[str]) -> int:
    """The number that LLVM stores an attribute's argument as."""
    if word == "allockind":
        return sum(1 << ALLOCATION_KINDS.index(kind) for kind in text_of(argument[0]).split(","))
    if word == "allocsize":
        return int(argument[0]) << 32 | (int(argument[2]) if argument[1:] else 2**32 - 1)
    return int(argument[0])
