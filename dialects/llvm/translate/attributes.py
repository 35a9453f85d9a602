"""The attributes of functions, calls and parameters."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.hints import Any, Callable, Mapping
from pyopt.ir import ArrayAttr, Attribute, IntegerAttr, Operation, StringAttr, TypeAttr
from pyopt.llvmir.attributes import KEYWORDS, TAKE_NUMBERS, memory_attribute, ordered
from pyopt.llvmir.text import quoted
from pyopt.llvmir.translator import Translator, UntranslatableError

# In the order of the bits that LLVM keeps them in.
ALLOCATION_KINDS = ("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned")
MEMORY_LOCATIONS = ("argmem", "inaccessiblemem", "errnomem", "other", "target_mem0", "target_mem1")
ACCESSES = ("none", "read", "write", "readwrite")

_PARAMETER_NAMES = {"nocapture": "captures(none)"}
_DENORMAL_NAMES = {"preservesign": "preserve-sign", "positivezero": "positive-zero"}
_CONVENTION_NAMES = {"ccc": "", "cc_10": "ghccc", "cc_11": "cc11", "avr_builtincc": "cc86"}
_CONVENTION_NAMES |= {"aarch64_vectorcallcc": "aarch64_vector_pcs", "m68k_intrcc": "cc101"}
_CONVENTION_NAMES |= {"aarch64_sve_vectorcallcc": "aarch64_sve_vector_pcs", "hhvm_ccc": "hhvm_ccc"}
_CONVENTION_NAMES |= {"msp430_builtincc": "cc94", "wasm_emscripten_invokecc": "cc99"}


def calling_convention(name: str) -> str:
    if name not in _CONVENTION_NAMES and name.startswith(("ptx_", "spir_", "amdgpu_")):
        return name.removesuffix("cc")
    return _CONVENTION_NAMES.get(name, name)


def parameter_attributes(attrs: Mapping[str, Attribute], t: Translator) -> str:
    if not attrs:
        return ""
    additions = t.additions(attrs)
    found = additions.attributes if additions else []
    for key, value in attrs.items():
        dialect, _, name = key.partition(".")
        if dialect != "llvm" or (name not in KEYWORDS and name not in _PARAMETER_NAMES):
            continue
        if isinstance(value, TypeAttr):
            found.append(f"{name}({t.type(value.value)})")
        elif isinstance(value, IntegerAttr):
            found += [_numbered(name, value.value)] if value.value else []
        elif name == "range":
            found.append(_range(value))
        else:
            found.append(_PARAMETER_NAMES.get(name, name))
    return " ".join(ordered(found))


def _numbered(name: str, number: object) -> str:
    return f"align {number}" if name == "align" else f"{name}({number})"


def _range(bounds: Any) -> str:
    return f"range(i{bounds.width} {bounds.lower}, {bounds.upper})"


def _memory(effects: Any) -> str:
    locations = {
        "argmem": effects.arg_mem,
        "inaccessiblemem": effects.inaccessible_mem,
        "errnomem": effects.errno_mem,
        "target_mem0": effects.target_mem0,
        "target_mem1": effects.target_mem1,
    }
    return memory_attribute(effects.other, locations)


def _denormal_modes(modes: Any) -> list[str]:
    """LLVM 22 has a string for all floats, and one for `f32`."""
    pairs = {
        "denormal-fp-math": (modes.default_output_mode, modes.default_input_mode),
        "denormal-fp-math-f32": (modes.float_output_mode, modes.float_input_mode),
    }
    return [
        _string(key)(",".join([_DENORMAL_NAMES.get(mode, mode) for mode in pair]))
        for key, pair in pairs.items()
    ]


def _string(key: str) -> Callable[[Any], str]:
    return lambda value: f"{quoted(key)}={quoted(value)}" if value else quoted(key)


def _keyed(key: str) -> Callable[[Any], str]:
    return lambda value: _string(key)(str(value).lower() if isinstance(value, bool) else value)


FLAGS = {
    "always_inline": "alwaysinline",
    "convergent": "convergent",
    "inline_hint": "inlinehint",
    "no_inline": "noinline",
    "no_unwind": "nounwind",
    "optimize_none": "optnone",
    "will_return": "willreturn",
    "arm_streaming": '"aarch64_pstate_sm_enabled"',
    "arm_locally_streaming": '"aarch64_pstate_sm_body"',
    "arm_streaming_compatible": '"aarch64_pstate_sm_compatible"',
    **{
        f"arm_{use}_za": f'"aarch64_{use}_za"' for use in ("new", "in", "out", "inout", "preserves")
    },
}
STRING_FIELDS = """
    target_cpu tune_cpu reciprocal_estimates prefer_vector_width no_infs_fp_math no_nans_fp_math
    no_signed_zeros_fp_math denormal_fp_math denormal_fp_math_f32 fp_contract
    instrument_function_entry instrument_function_exit
""".split()  # noqa: SIM905
_VALUES: dict[str, Callable[[Any], str]] = {
    **{field: _keyed(field.replace("_", "-")) for field in STRING_FIELDS},
    "memory_effects": _memory,
    "frame_pointer": lambda kind: _string("frame-pointer")(kind.kind),
    "target_features": lambda features: _string("target-features")(",".join(features.features)),
    "vscale_range": lambda bounds: (
        f"vscale_range({bounds.min_range.value},{bounds.max_range.value})"
    ),
    "uwtable_kind": lambda kind: {"none": "", "sync": "uwtable(sync)"}.get(kind.kind, "uwtable"),
}


def function_attributes(op: Operation) -> list[str]:
    """Those of a function or of a call."""
    found = []
    for name in op.attr_table:
        field = op.definition.layout.by_attribute_name.get(name)
        if name in FLAGS and field is not None:
            found.append(FLAGS[name])
        elif name in _VALUES and field is not None:
            found.append(_VALUES[name](field.get(op)))
    if isinstance(op, llvm.Func):
        found += passed_through(op.passthrough)
        found += _denormal_modes(op.denormal_fpenv) if op.denormal_fpenv else []
    return ordered([attribute for attribute in found if attribute])


def passed_through(array: ArrayAttr | None) -> list[str]:
    """Attributes given as LLVM spells them: each a string, or a key and a value."""
    found = []
    for item in array.items if array else ():
        parts = item.items if isinstance(item, ArrayAttr) else (item,)
        strings = [part.value for part in parts if isinstance(part, StringAttr)]
        if len(strings) != len(parts) or len(parts) != 1 + isinstance(item, ArrayAttr):
            raise UntranslatableError(
                "expected 'passthrough' to contain string or array attributes of two strings"
            )
        key, value = [*strings, ""][:2]
        if key not in KEYWORDS:
            found.append(_string(key)(value))
        elif key in (*TAKE_NUMBERS, "memory", "uwtable", "vscale_range", "allocsize", "allockind"):
            found.append(_encoded(key, value))
        elif value:
            raise UntranslatableError(
                f"LLVM attribute '{key}' does not expect a value, found '{value}'"
            )
        else:
            found.append(key)
    return found


def _encoded(key: str, value: str) -> str:
    """An attribute that is given as the number that LLVM stores it as."""
    if not value.isdigit():
        raise UntranslatableError(f"LLVM attribute '{key}' expects a value")
    number = int(value)
    high, low = divmod(number, 2**32)
    if key == "alignstack":
        return f"alignstack={number}"
    if key == "uwtable":
        return "uwtable(sync)" if number == 1 else "uwtable"
    if key == "vscale_range":
        return f"vscale_range({high},{low})"
    if key == "allocsize":
        return f"allocsize({high})" if low == 2**32 - 1 else f"allocsize({high},{low})"
    if key == "allockind":
        kinds = [kind for i, kind in enumerate(ALLOCATION_KINDS) if number >> i & 1]
        return f'allockind("{",".join(kinds)}")'
    if key == "memory":
        locations = {
            place: ACCESSES[number >> 2 * i & 3] for i, place in enumerate(MEMORY_LOCATIONS)
        }
        return memory_attribute(locations.pop("other"), locations)
    return _numbered(key, number)
