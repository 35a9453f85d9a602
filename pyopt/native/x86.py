"""Fits a module that calls x86's intrinsics to this CPU, which may lack their instructions."""

from __future__ import annotations

import ctypes
import re

from llvmlite import binding as llvm

from pyopt.machine.errors import NativeError
from pyopt.machine.isolation import libc
from pyopt.native.runtime.tiles import TILE, define_tile_function

_DECLARATION = re.compile(r"^declare ([^@\n]*)@llvm\.x86\.([\w.]+)\(.*$", re.MULTILINE)
_STRING_OR_USE = re.compile(r'"[^"]*"|(?<![-\w$.%@])x86_amx\b(?![-$.:])|@llvm\.x86\.([\w.]+)')

# The feature that an intrinsic needs, by the first pattern that matches the start of its name.
_FEATURES = {
    r"tdpb[su][su]d": "amx-int8",
    r"tdpbf16ps": "amx-bf16",
    r"tdpfp16ps": "amx-fp16",
    r"tile": "amx-tile",
    r"avx512\.vp2intersect": "avx512vp2intersect",
    r"avx512bf16\.": "avx512bf16",
    r"avx512\.mask\.(compress|rndscale|scalef)\.": "avx512f",
    r"vbcstne|vcvtne[eo]": "avxneconvert",
    r"avx2\.vpdpbssd": "avxvnniint8",
    r"avx\.": "avx",
}
_COMPRESS = """define internal {type} @pyopt.x86.{name}({type} %a, {type} %rest, {mask} %k) {{
  %packed = call {type} @llvm.experimental.vector.compress({type} %a, {mask} %k, {type} %rest)
  ret {type} %packed
}}"""

_ARCH_PRCTL, _REQUEST_PERMISSION, _TILE_DATA = 158, 0x1023, 18


def fitted_to_host(ir: str) -> str:
    """`ir` with ordinary vector code for the tile ops and compressions that cannot run here.

    Any other intrinsic that cannot is an error, from here or else from LLVM's code generator.
    """
    if "@llvm.x86." not in ir:
        return ir
    types = {name: type.strip() for type, name in _DECLARATION.findall(ir)}
    host = llvm.get_host_cpu_features()
    needs = {name: feature for name in types if (feature := _feature_for(name))}
    tiles = [name for name, feature in needs.items() if feature.startswith("amx")]
    has_tiles = bool(tiles) and all(host.get(needs[name]) for name in tiles) and _may_use_tiles()
    substitutes = {}
    for name, feature in needs.items():
        if has_tiles if name in tiles else host.get(feature):
            continue
        if definition := _substitute(name, types[name]):
            substitutes[name] = definition
        elif '"target-features"' not in ir:  # with which a program makes its own choice
            raise NativeError(f"'llvm.x86.{name}' needs {feature}, which this CPU lacks")

    def redirect(match: re.Match[str]) -> str:
        if match[0] == "x86_amx" and not has_tiles:
            return TILE
        return f"@pyopt.x86.{match[1]}" if match[1] in substitutes else match[0]

    ir = _DECLARATION.sub(lambda match: substitutes.get(match[2], match[0]), ir)
    return _STRING_OR_USE.sub(redirect, ir)


def _feature_for(name: str) -> str:
    return next((feature for start, feature in _FEATURES.items() if re.match(start, name)), "")


def _substitute(name: str, type: str) -> str | None:
    if name.startswith("avx512.mask.compress."):
        return _COMPRESS.format(name=name, type=type, mask=f"{type.partition(' ')[0]} x i1>")
    return define_tile_function(name)


def _may_use_tiles() -> bool:
    """Asks Linux for them. Until it agrees, a tile instruction is illegal in this process."""
    request = map(ctypes.c_long, (_ARCH_PRCTL, _REQUEST_PERMISSION, _TILE_DATA))
    return not libc.syscall(*request)
