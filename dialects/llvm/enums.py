"""The dialect's enumerations and flags, and the constraints that show them as keywords."""

from __future__ import annotations

from pyopt.define import AttrConstraint
from pyopt.define.enums import Enum, Flags
from pyopt.hints import TYPE_CHECKING, Any
from pyopt.ir import I32, Attribute, IntegerAttr

if TYPE_CHECKING:
    from pyopt.syntax import AttributeParser, AttributePrinter

NO_FLAGS: frozenset[str] = frozenset()


def _numbered(runs: dict[int, str]) -> dict[str, int]:
    """Keywords, from runs that each count up from their key."""
    return {
        keyword: start + offset
        for start, run in runs.items()
        for offset, keyword in enumerate(run.split())
    }


_FAST = "nnan ninf nsz arcp contract afn reassoc"
FASTMATH = Flags("::mlir::LLVM::FastmathFlags", _FAST, {"fast": _FAST})
OVERFLOW = Flags("LLVM integer overflow flags", "nsw nuw", is_parameter=True)
NO_WRAP = Flags(
    "::mlir::LLVM::GEPNoWrapFlags",
    "inbounds_flag nusw nuw",
    {"inbounds": "inbounds_flag nusw"},
    separator="|",
    is_parameter=True,
)
INBOUNDS = NO_WRAP.groups["inbounds"]
"""The flags of a `getelementptr inbounds`."""

INTEGER_PREDICATE = Enum("ICmpPredicate", "eq ne slt sle sgt sge ult ule ugt uge")
FLOAT_PREDICATE = Enum(
    "FCmpPredicate", "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true"
)
ORDERING = Enum(
    "AtomicOrdering",
    _numbered({0: "not_atomic unordered monotonic", 4: "acquire release acq_rel seq_cst"}),
)
LINKAGE = Enum(
    "LLVM linkage types",
    "external available_externally linkonce linkonce_odr weak weak_odr appending internal private "
    "extern_weak common",
    is_parameter=True,
)
VISIBILITY = Enum("Visibility", {"": 0, "hidden": 1, "protected": 2})
UNNAMED_ADDRESS = Enum("UnnamedAddr", {"": 0, "local_unnamed_addr": 1, "unnamed_addr": 2})
TLS_MODE = Enum(
    "ThreadLocalMode",
    {"": 0, "generaldynamic": 1, "localdynamic": 2, "initialexec": 3, "localexec": 4},
)
TAIL_CALL = Enum(
    "Tail Call Kind", {"none": 0, "notail": 3, "musttail": 2, "tail": 1}, is_parameter=True
)
CALLING_CONVENTION = Enum(
    "Calling Conventions",
    _numbered(
        {
            0: "ccc",
            8: "fastcc coldcc cc_10 cc_11",
            13: "anyregcc preserve_mostcc preserve_allcc swiftcc cxx_fast_tlscc tailcc "
            "cfguard_checkcc swifttailcc",
            64: "x86_stdcallcc x86_fastcallcc arm_apcscc arm_aapcscc arm_aapcs_vfpcc msp430_intrcc "
            "x86_thiscallcc ptx_kernelcc ptx_devicecc",
            75: "spir_funccc spir_kernelcc intel_ocl_bicc x86_64_sysvcc win64cc x86_vectorcallcc "
            "hhvmcc hhvm_ccc x86_intrcc avr_intrcc",
            86: "avr_builtincc amdgpu_vscc amdgpu_gscc",
            90: "amdgpu_cscc amdgpu_kernelcc x86_regcallcc amdgpu_hscc msp430_builtincc "
            "amdgpu_lscc amdgpu_escc aarch64_vectorcallcc aarch64_sve_vectorcallcc "
            "wasm_emscripten_invokecc amdgpu_gfxcc m68k_intrcc",
        }
    ),
    is_parameter=True,
)


def _as_bits(
    flags: Flags, keyword: str = "", spelled: AttrConstraint | None = None
) -> AttrConstraint:
    """Flags in an i32, written `keyword<flags>` or bare. They may be given as `spelled`."""

    def wrap(value: object) -> Attribute:
        return IntegerAttr(flags.encode(flags.checked(value)), I32)

    def unwrap(attribute: Attribute) -> Any:
        if spelled is not None and spelled.accepts(attribute):
            return spelled.to_value(attribute)
        return flags.decode(attribute.value) if isinstance(attribute, IntegerAttr) else None

    def parse(p: AttributeParser) -> Attribute:
        if not keyword:
            return constraint.to_attribute(flags.parse(p))
        p.expect(keyword)
        p.expect("<")
        value = flags.parse(p)
        p.expect(">")
        return constraint.to_attribute(value)

    def print(p: AttributePrinter, attribute: Attribute) -> None:
        text = flags.text(constraint.to_value(attribute))
        p.write(f"{keyword}<{text}>" if keyword else text)

    def convert(attribute: Attribute) -> Attribute:
        value = unwrap(attribute)
        return attribute if value is None else constraint.to_attribute(value)

    constraint: AttrConstraint = AttrConstraint(
        flags.name,
        test=lambda attribute: unwrap(attribute) is not None,
        wrap=wrap,
        unwrap=unwrap,
        parse=parse,
        print=print,
        is_next=lambda p: p.word == keyword if keyword else p.word.isidentifier(),
        convert=convert,
        is_plain_property=True,
    )
    return constraint


def as_ordering(field: str) -> AttrConstraint:
    return ORDERING.as_integer(field, summary="Atomic ordering for LLVM's memory model")


fastmath = FASTMATH.as_attribute("llvm.fastmath", "LLVM fastmath flags")
overflow = _as_bits(
    OVERFLOW,
    "overflow",
    Flags("::mlir::LLVM::IntegerOverflowFlags", OVERFLOW.cases).as_attribute("llvm.overflow", ""),
)
no_wrap = _as_bits(NO_WRAP)
ordering = as_ordering("ordering")
linkage = LINKAGE.as_attribute("llvm.linkage", "LLVM Linkage specification")
float_predicate = FLOAT_PREDICATE.as_integer("predicate", summary="llvm.fcmp comparison predicate")
tls_mode = TLS_MODE.as_integer("tls_mode", summary="LLVM thread-local mode")
visibility = VISIBILITY.as_integer("visibility_", summary="LLVM GlobalValue Visibility")
unnamed_address = UNNAMED_ADDRESS.as_integer("unnamed_addr", summary="LLVM GlobalValue UnnamedAddr")
visibility.is_next = lambda p: p.word in ("hidden", "protected")
unnamed_address.is_next = lambda p: p.word in ("local_unnamed_addr", "unnamed_addr")
tail_call = TAIL_CALL.as_attribute("llvm.tailcallkind", "LLVM Calling Convention specification")
calling_convention = CALLING_CONVENTION.as_attribute(
    "llvm.cconv", "LLVM Calling Convention specification"
)
