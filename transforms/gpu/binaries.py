"""Compiles a lowered `gpu.module` for one of its targets."""

from __future__ import annotations

import time
from itertools import count

from pyopt.dialects import gpu, llvm, nvvm, rocdl
from pyopt.dialects.llvm.translate import translate
from pyopt.hints import Sequence
from pyopt.ir import I32, I64, ArrayAttr, CompileError, DictionaryAttr, IntegerAttr, StringAttr
from pyopt.ir.symbols import SymbolTable, rename_references, symbol_name
from pyopt.machine import toolkits
from pyopt.machine.devices import Device
from pyopt.machine.errors import NativeError
from pyopt.rewrite import Rewriter


class Compiler:
    """`format` is that of a `#gpu.object`. `options` are for ptxas."""

    def __init__(
        self, format: str, toolkit: str = "", libraries: Sequence[str] = (), options: str = ""
    ) -> None:
        self.format = format
        self.toolkit = toolkit
        self.libraries = libraries
        self.options = options

    def compile(self, module: gpu.Module, target: gpu.TargetAttr) -> gpu.ObjectAttr:
        format = self.format
        try:
            if isinstance(target, nvvm.TargetAttr):
                data, properties = self._for_nvidia(module, target)
            elif isinstance(target, rocdl.TargetAttr):
                data, properties = self._for_amd(module, target), {}
                format = "bin" if format == "fatbin" else format
            elif target.dialect_name == "spirv":
                data, properties = _spirv_in(module), {}
            else:
                raise NativeError(f"cannot make a binary for {target}")
        except NativeError as error:
            raise CompileError(module.location, str(error)) from None
        text = StringAttr(data.decode("utf-8", "surrogateescape"))
        described = DictionaryAttr({**properties}) if properties else None
        return gpu.ObjectAttr(target, format, text, described)

    def _with_llvm(
        self,
        module: gpu.Module,
        target: gpu.CompilerTarget,
        libraries: list[str],
        form: str,
        *parts: str,
    ) -> bytes:
        return Device(target.triple, target.chip, target.features).compile(
            [translate(module), *parts],
            [*target.libraries, *self.libraries, *libraries],
            target.level,
            "bitcode" if self.format == "offload" else form,
        )

    def _for_nvidia(
        self, module: gpu.Module, target: nvvm.TargetAttr
    ) -> tuple[bytes, dict[str, IntegerAttr]]:
        needed = _first_declared(module, "__nv_")
        is_given = any("libdevice" in path for path in (*target.libraries, *self.libraries))
        libraries = [toolkits.libdevice(self.toolkit, needed)] if needed and not is_given else []
        start = time.monotonic()
        data = self._with_llvm(module, target, libraries, "assembly")
        if self.format == "offload":
            return data, {}
        properties = {"LLVMIRToISATimeInMs": _milliseconds_since(start)}
        if self.format == "assembly":
            return data, properties | {"O": IntegerAttr(target.level, I32)}
        given = target.flag("ptxas-cmd-options")
        words = given.items if isinstance(given, ArrayAttr) else [given]
        options = " ".join([self.options, *[w.value for w in words if isinstance(w, StringAttr)]])
        start, is_fat = time.monotonic(), self.format == "fatbin"
        data = toolkits.assemble(data, target.chip, target.level, options, is_fat, self.toolkit)
        return data, properties | {"ISAToBinaryTimeInMs": _milliseconds_since(start)}

    def _for_amd(self, module: gpu.Module, target: rocdl.TargetAttr) -> bytes:
        libraries = [
            toolkits.rocm_library(self.toolkit, name, needed)
            for name in ("ocml", "ockl")
            if (needed := _first_declared(module, f"__{name}_"))
        ]
        form = "object" if self.format in ("bin", "fatbin") else "assembly"
        data = self._with_llvm(module, target, libraries, form, _controls(target))
        return toolkits.link_for_amd(data, self.toolkit) if form == "object" else data


def _spirv_in(module: gpu.Module) -> bytes:
    from pyopt.dialects import spirv
    from pyopt.dialects.spirv.binary.writer import serialize

    found = module.find(spirv.Module)
    if len(found) != 1:
        raise NativeError(f"a binary needs one spirv.module in the gpu.module, not {len(found)}")
    return serialize(found[0])


def merged(modules: Sequence[gpu.Module]) -> gpu.Module:
    """Moves all into the first. A definition whose name is taken gets a number after it."""
    whole, *others = modules
    table, rw = SymbolTable(whole), Rewriter()
    for module in others:
        names = {name for op in module.body.ops if (name := symbol_name(op))}
        renamed: dict[str, str] = {}
        for op in module.body.ops:
            name = symbol_name(op)
            if name is None or table.get(name) is None:
                continue
            if isinstance(op, llvm.Func) and op.is_declaration:
                rw.erase(op)
                continue
            numbered = (f"{name}_{number}" for number in count())
            renamed[name] = next(n for n in numbered if n not in names and table.get(n) is None)
            names.add(renamed[name])
            op.set_attr("sym_name", StringAttr(renamed[name]))
        rename_references(module, renamed)
        for op in module.body.ops:
            rw.move(op, whole.body)
        table = SymbolTable(whole)
    return whole


def _first_declared(module: gpu.Module, prefix: str) -> str:
    names = [op.sym_name for op in module.find(llvm.Func) if op.is_declaration]
    names += ["__ockl_get_local_size" for _ in module.find(rocdl.Size)]
    return next((name for name in names if name.startswith(prefix)), "")


def _milliseconds_since(start: float) -> IntegerAttr:
    return IntegerAttr(int((time.monotonic() - start) * 1000), I64)


def _controls(target: rocdl.TargetAttr) -> str:
    """The LLVM IR of the settings that the back end and ROCm's libraries read."""

    def has(*flags: str) -> bool:
        return any(target.flag(name) is not None for name in flags)

    try:
        chip = target.chip.removeprefix("gfx")
        version = int(chip[:-2]) * 1000 + int(chip[-2], 16) * 100 + int(chip[-1], 16)
    except ValueError:
        version = 0
    switches = {
        "finite_only_opt": has("finite_only", "fast"),
        "daz_opt": has("daz", "fast"),
        "correctly_rounded_sqrt32": not has("unsafe_sqrt", "fast"),
        "unsafe_math_opt": has("unsafe_math", "fast"),
        "wavefrontsize64": not has("no_wave64"),
    }
    values = {name: f"i8 {int(is_on)}" for name, is_on in switches.items()}
    values |= {"ISA_version": f"i32 {version}", "ABI_version": f"i32 {target.abi}"}
    lines = [f"@__oclc_{name} = addrspace(4) constant {value}" for name, value in values.items()]
    flag = f'!0 = !{{i32 1, !"amdhsa_code_object_version", i32 {target.abi}}}'
    return "\n".join([*lines, "!llvm.module.flags = !{!0}", flag])
