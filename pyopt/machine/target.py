"""The machine that code is generated for: `--mtriple`, `--mcpu` and `--mattr`."""

from __future__ import annotations

import copy
import re
from functools import partial

from llvmlite import binding as llvm

from pyopt.hints import Iterable
from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import run_llvm


class Architecture:
    """`system` completes a triple that is only a name; `relocation` is LLVM's model for objects."""

    def __init__(self, names: str, system: str, relocation: str = "pic") -> None:
        self.name, *self.aliases = names.split()
        self.system = system
        self.relocation = relocation


ARCHITECTURES = [
    Architecture("x86_64 x86-64 amd64", "unknown-linux-gnu"),
    Architecture("aarch64 arm64", "unknown-linux-gnu"),
]
_BY_NAME = {name: row for row in ARCHITECTURES for name in (row.name, *row.aliases)}
_OBJECT_FORMATS = ("coff", "elf", "macho")

_READ_VSCALE = """
define i64 @vscale() {
  %vscale = call i64 @llvm.vscale.i64()
  ret i64 %vscale
}
"""
_OUTER_PRODUCT = """
define void @product({mask} %all, {row} %x) "aarch64_pstate_sm_enabled" "aarch64_inout_za" {{
  call void @llvm.aarch64.sme.mopa(i32 0, {mask} %all, {mask} %all, {row} %x, {row} %x)
  ret void
}}
"""


class Target:
    """A checked triple, CPU and feature list.

    The triple is this machine's by default, and may be a plain `x86_64` or `aarch64`. The CPU is
    the architecture's baseline by default, and `native` is this machine's with all its features.
    Features are separated by commas, as in `+avx2,-fma`.
    """

    def __init__(self, triple: str = "", cpu: str = "", features: str = "") -> None:
        self.triple = _resolve_triple(triple)
        self.architecture = _architecture_of(self.triple)
        requested = [
            feature if feature[0] in "+-" else f"+{feature}"
            for feature in features.replace(",", " ").split()
        ]
        if cpu == "native":
            if not self._is_host_architecture():
                raise NativeError(f"the CPU 'native' is this machine's, which is not {triple}")
            self._check_names("", requested)
            cpu = llvm.get_host_cpu_name()
            requested = [*llvm.get_host_cpu_features().flatten().split(","), *requested]
        else:
            self._check_names(cpu, requested)
        self.cpu: str = cpu
        self.features = ",".join(filter(None, requested))

    def __repr__(self) -> str:
        return f"Target({self.triple!r}, {self.cpu!r}, {self.features!r})"

    @property
    def data_layout(self) -> str:
        return str(self.machine(0).target_data)

    @property
    def is_elf64(self) -> bool:
        return llvm.get_object_format(self.triple) == "ELF" and "-p:32" not in self.data_layout

    def within_host(self) -> Target:
        """This target without the x86 features that this CPU lacks, so that its code can run."""
        limited = copy.copy(self)
        if self.architecture == "x86_64" and self._is_host_architecture():
            lacking = [f"-{name}" for name, has in llvm.get_host_cpu_features().items() if not has]
            limited.features = ",".join(filter(None, [self.features, *lacking]))
        return limited

    def has_scalable_vectors(self) -> bool:
        """Whether SVE is on."""
        return self._is_arm_with(_READ_VSCALE)

    def has_outer_products(self, bits: int = 32) -> bool:
        """Whether SME is on, for floats of 32 or 64 bits."""
        lanes, element = f"vscale x {128 // bits} x", {32: "float", 64: "double"}[bits]
        types = {"mask": f"<{lanes} i1>", "row": f"<{lanes} {element}>"}
        return self._is_arm_with(_OUTER_PRODUCT.format(**types))

    def _is_arm_with(self, ir: str) -> bool:
        """Whether LLVM can compile `ir`. It is asked, since a CPU or a feature may imply others."""
        if self.architecture != "aarch64":
            return False
        try:
            run_llvm(partial(self._compile, ir))
        except NativeError:
            return False
        return True

    def machine(self, opt_level: int, code_model: str = "small") -> llvm.TargetMachine:
        """LLVM's code generator for this target."""
        relocation = _BY_NAME[self.architecture].relocation
        return self._llvm_target().create_target_machine(
            self.cpu, self.features, opt_level, reloc=relocation, codemodel=code_model
        )

    def _is_host_architecture(self) -> bool:
        return self.architecture == _architecture_of(llvm.get_process_triple())

    def _llvm_target(self) -> llvm.Target:
        if self._is_host_architecture():
            llvm.initialize_native_target()
            llvm.initialize_native_asmprinter()
            llvm.initialize_native_asmparser()
        else:
            llvm.initialize_all_targets()
            llvm.initialize_all_asmprinters()
        return llvm.Target.from_triple(self.triple)

    def _check_names(self, cpu: str, features: list[str]) -> None:
        """LLVM only warns about a name it does not know, and then ignores it or aborts."""
        if not cpu and not features:
            return
        complaints = self._log_of_creating(cpu, ",".join(features))
        if not complaints:
            return
        cpu_help, _, feature_help = self._log_of_creating("help", "").partition("\nAvailable feat")
        cpus, known_features = (
            re.findall(r"^  (\S+)", section, re.MULTILINE) for section in (cpu_help, feature_help)
        )
        for feature in features:
            if feature[1:] not in known_features:
                hint = _suggest(feature, (feature[0] + name for name in known_features))
                raise NativeError(f"unknown {self.architecture} feature '{feature}'{hint}")
        raise NativeError(f"unknown {self.architecture} CPU '{cpu}'{_suggest(cpu, cpus)}")

    def _log_of_creating(self, cpu: str, features: str) -> str:
        return run_llvm(partial(self._create, cpu, features)).log

    def _create(self, cpu: str, features: str) -> None:
        self._llvm_target().create_target_machine(cpu, features)

    def _compile(self, ir: str) -> None:
        self.machine(0).emit_object(llvm.parse_assembly(ir))


def data_layout_of(triple: str, cpu: str, features: str) -> str:
    """For any target that LLVM has, whether pyopt compiles for it or not."""
    return run_llvm(partial(_data_layout, triple, cpu, features)).value


def _data_layout(triple: str, cpu: str, features: str) -> str:
    llvm.initialize_all_targets()
    try:
        target = llvm.Target.from_triple(triple)
    except RuntimeError as error:
        raise NativeError(str(error)) from None
    return str(target.create_target_machine(cpu, features, codemodel="default").target_data)


def _resolve_triple(triple: str) -> str:
    host: str = llvm.get_process_triple()
    if triple in _BY_NAME:
        row = _BY_NAME[triple]
        return host if row.name == _architecture_of(host) else f"{row.name}-{row.system}"
    triple = host if triple in ("", "native") else triple
    if triple.partition("-")[0] not in _BY_NAME:
        names = " and ".join([row.name for row in ARCHITECTURES])
        raise NativeError(f"unsupported target '{triple}': the targets are {names}")
    return normalized(triple)


def normalized(triple: str) -> str:
    """`triple` with each part in its place, since LLVM reads them by position.

    llvmlite says which parts it found but not how they were spelled, and that holds the versions.
    """
    if not triple.isascii():
        raise NativeError(f"unsupported target '{triple}'")
    architecture, *given = triple.split("-")
    found = llvm.get_triple_parts(triple)

    def spelled(name: str) -> str:
        stems = (name, name.removesuffix("x"))  # macosx is also spelled macos
        return next((part for part in given if part.rstrip("0123456789.") in stems), name)

    parts = [architecture, found.Vendor, spelled(found.OS)]
    parts += [] if found.Env == "unknown" else [spelled(found.Env)]
    return "-".join(parts + [part for part in given if part in _OBJECT_FORMATS])


def _architecture_of(triple: str) -> str:
    name = triple.partition("-")[0]
    return _BY_NAME[name].name if name in _BY_NAME else name


def _suggest(name: str, known: Iterable[str]) -> str:
    import difflib

    close = difflib.get_close_matches(name, list(known), n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
