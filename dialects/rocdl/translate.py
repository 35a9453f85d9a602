"""Translation to LLVM IR, of what is more than a call of an intrinsic."""

from __future__ import annotations

from pyopt.dialects import rocdl
from pyopt.dialects.gpu import AXES
from pyopt.dialects.llvm.translate.devices import literal, translate_register
from pyopt.dialects.rocdl.discardable import FLAT_SIZE, KERNEL, REQUIRED_SIZE
from pyopt.ir import I32, I64, Attribute, DenseArrayAttr, IntegerAttr, StringAttr
from pyopt.llvmir.tables import Additions, attribute_translations, translations
from pyopt.llvmir.text import quoted
from pyopt.llvmir.translator import Translator, UntranslatableError

_FLAT, _UNIFORM = "amdgpu-flat-work-group-size", "uniform-work-group-size"


translations.on(rocdl.Position)(translate_register)


@translations.on(rocdl.Size)
def translate_size(op: rocdl.Size, t: Translator) -> str:
    axis = literal(t, AXES.index(op.name[-1]), I32)
    callee = "__ockl_get_num_groups" if "grid" in op.name else "__ockl_get_local_size"
    bounds = f"range(i64 {op.range.lower}, {op.range.upper}) " if op.range else ""
    call = t.call(callee, [axis], I64).replace("call ", f"call {bounds}", 1)
    return call if op.type is I64 else f"trunc {t.typed(t.emit(call, I64))} to {t.type(op.type)}"


@translations.on(rocdl.Barrier)
def translate_barrier(op: rocdl.Barrier, t: Translator) -> str:
    t.write('fence syncscope("workgroup") release')
    t.write(t.call("llvm.amdgcn.s.barrier", []))
    return 'fence syncscope("workgroup") acquire'


def _set(additions: Additions, key: str, value: str, overrides: bool = True) -> None:
    others = [text for text in additions.attributes if not text.startswith(f'"{key}"')]
    if overrides or others == additions.attributes:
        additions.attributes = [*others, f'"{key}"={quoted(value)}']


@attribute_translations.on("rocdl")
def translate_attribute(name: str, value: Attribute, additions: Additions, t: Translator) -> None:
    match name.removeprefix("rocdl."), value:
        case _ if name == KERNEL:
            additions.convention = "amdgpu_kernel"
            _set(additions, _FLAT, "1,256", overrides=False)
            _set(additions, _UNIFORM, "true", overrides=False)
        case _, StringAttr() if name == FLAT_SIZE:
            _set(additions, _FLAT, value.value)
        case _, DenseArrayAttr() if name == REQUIRED_SIZE:
            sizes = [f"i32 {size}" for size in value.values]
            additions.metadata["reqd_work_group_size"] = t.module.metadata.tuple(*sizes)
        case "max_flat_work_group_size", IntegerAttr():
            _set(additions, _FLAT, f"1,{value.value}")
        case "waves_per_eu", IntegerAttr():
            _set(additions, "amdgpu-waves-per-eu", str(value.value))
        case "uniform_work_group_size", IntegerAttr():
            _set(additions, _UNIFORM, "true" if value.value else "false")
        case "unsafe_fp_atomics", IntegerAttr():
            _set(additions, "amdgpu-unsafe-fp-atomics", "true" if value.value else "false")
        case "last_use" | "no_remote_memory" | "no_fine_grained_memory" as key, _:
            additions.metadata[f"amdgpu.{key.replace('_', '.')}"] = t.module.metadata.tuple()
        case _:
            raise UntranslatableError(f"cannot translate the attribute {name} = {value}")
