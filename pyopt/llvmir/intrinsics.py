"""Declarations of intrinsics. The common ones are in a table; LLVM is asked about the rest."""

from __future__ import annotations

from pyopt.hints import Sequence
from pyopt.llvmir.function import Function
from pyopt.llvmir.text import identifier, joined
from pyopt.llvmir.types import IRType

_SAFE = "nocallback nofree nosync nounwind"
_DEFINED = (
    "nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)"
)
_SPECULATABLE = f"{_SAFE} speculatable willreturn memory(none)"
_READS, _WRITES = "readonly captures(none)", "writeonly captures(none)"

# Function attributes, parameter attributes by position, and the intrinsics that have them.
_FAMILIES: list[tuple[str, dict[int, str], str]] = [
    (
        _DEFINED,
        {},
        """sqrt fabs copysign floor ceil trunc round roundeven rint nearbyint fma fmuladd pow powi
        exp exp2 exp10 log log2 log10 sin cos minnum maxnum minimum maximum smin smax umin umax
        ctpop bswap bitreverse fshl fshr sadd.with.overflow uadd.with.overflow ssub.with.overflow
        usub.with.overflow smul.with.overflow umul.with.overflow""",
    ),
    (
        _SPECULATABLE,
        {},
        """tan asin acos atan atan2 sinh cosh tanh vscale vector.reduce.add vector.reduce.mul
        vector.reduce.and vector.reduce.or vector.reduce.xor vector.reduce.smax vector.reduce.smin
        vector.reduce.umax vector.reduce.umin vector.reduce.fadd vector.reduce.fmul
        vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum
        sincos vector.interleave2 vector.deinterleave2 get.active.lane.mask
        vp.add vp.sub vp.mul vp.and vp.or vp.xor vp.smax vp.smin vp.umax vp.umin vp.fadd vp.fsub
        vp.fmul vp.fdiv vp.frem vp.fma vp.trunc vp.zext vp.sext vp.fptrunc vp.fpext
        vp.reduce.add vp.reduce.mul vp.reduce.and vp.reduce.or vp.reduce.xor vp.reduce.smax
        vp.reduce.smin vp.reduce.umax vp.reduce.umin vp.reduce.fadd vp.reduce.fmul vp.reduce.fmax
        vp.reduce.fmin""",
    ),
    (f"{_SAFE} willreturn memory(none)", {}, "stepvector"),
    (_DEFINED, {1: "immarg"}, "is.fpclass"),
    (_SPECULATABLE, {1: "immarg"}, "abs ctlz cttz vector.extract"),
    (_SPECULATABLE, {2: "immarg"}, "vector.insert"),
    (f"{_SAFE} willreturn", {}, "stacksave stackrestore"),
    (f"{_SAFE} willreturn memory(inaccessiblemem: write)", {0: "noundef"}, "assume"),
    (f"{_SAFE} willreturn memory(argmem: read)", {0: "captures(none)"}, "masked.load"),
    (
        f"{_SAFE} willreturn memory(argmem: write)",
        {1: "captures(none)"},
        "masked.store masked.compressstore",
    ),
    (f"{_SAFE} willreturn memory(read)", {0: "captures(none)"}, "masked.expandload"),
    (
        f"{_SAFE} willreturn memory(argmem: readwrite, inaccessiblemem: readwrite)",
        {0: _READS, 1: "immarg", 2: "immarg", 3: "immarg"},
        "prefetch",
    ),
    (f"{_SAFE} willreturn memory(read)", {}, "masked.gather"),
    (f"{_SAFE} willreturn memory(write)", {}, "masked.scatter"),
    (
        "nocallback nofree nounwind willreturn memory(argmem: readwrite)",
        {0: f"noalias {_WRITES}", 1: f"noalias {_READS}", 3: "immarg"},
        "memcpy",
    ),
    (
        "nocallback nofree nounwind willreturn memory(argmem: write)",
        {0: _WRITES, 3: "immarg"},
        "memset",
    ),
]
COMMON = {f"llvm.{name}": row[:2] for row in _FAMILIES for name in row[2].split()}


class Intrinsic:
    """One overload: its full name, its declaration, and its type if a call must spell that out."""

    def __init__(self, name: str, declaration: Function, variadic_type: str = "") -> None:
        self.name = name
        self.declaration = declaration
        self.variadic_type = variadic_type


def is_common(name: str, result: IRType, parameters: Sequence[IRType]) -> bool:
    """Whether the table has it. The types of `vp` ops may disagree, which LLVM is left to say."""
    if name not in COMMON or not name.startswith("llvm.vp."):
        return name in COMMON
    *data, mask, _ = parameters
    lanes = {(type.count, type.is_scalable) for type in (result, *data, mask) if type.parts}
    elements = {(type.parts or [type])[0].text for type in (result, *data)}
    is_cast = len(data) == 1 and bool(result.parts)
    has_shape = bool(result.parts) != name.startswith("llvm.vp.reduce.")
    return has_shape and len(lanes) == 1 and (is_cast or len(elements) == 1)


def common_intrinsic(
    name: str, result: IRType, parameters: Sequence[IRType], overloads: Sequence[IRType]
) -> Intrinsic:
    attributes, by_position = COMMON[name]
    name = ".".join([name, *[type.mangled for type in overloads]])
    listed = [joined(type.text, by_position.get(i, "")) for i, type in enumerate(parameters)]
    header = f"declare {result} {identifier('@', name)}({', '.join(listed)})"
    return Intrinsic(name, Function(header, [attributes]))


def any_intrinsic(name: str, result: IRType, parameters: Sequence[IRType]) -> Intrinsic:
    """Raises ValueError if there is no such intrinsic, or none with these types."""
    from pyopt.machine.intrinsics import declare_intrinsic

    structs = {f"{t} = type {t.definition}\n" for t in (result, *parameters) if t.definition}
    texts = [type.text for type in parameters]
    header, attributes = declare_intrinsic(
        identifier("@", name), result.text, texts, "".join(structs)
    )
    name, _, listed = header.partition("@")[2].partition("(")
    variadic_type = ""
    if listed.endswith("...)"):
        fixed = texts[: listed.count(",")]
        variadic_type = f"{result} ({', '.join([*fixed, '...'])})"
    return Intrinsic(
        name.strip('"'), Function(header, [attributes] if attributes else []), variadic_type
    )
