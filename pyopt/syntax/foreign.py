"""Recognises text that is not MLIR, so that an error can name the cause."""

from __future__ import annotations

from pyopt.hints import Final
from pyopt.ir.dialect import is_built_in

NOT_UTF8: Final = "this file is not UTF-8; save it in that encoding"
_PASTED: Final = {
    "\u00a0": "a no-break space; replace it with an ordinary space",
    "\u202f": "a narrow no-break space; replace it with an ordinary space",
    "\u200b": "a zero-width space; delete it",
    "\ufeff": "a byte order mark in the middle of the file; delete it",
    "\u201c": 'a curly quote; replace it with "',
    "\u201d": 'a curly quote; replace it with "',
    "\u2018": 'a curly quote; replace it with "',
    "\u2019": 'a curly quote; replace it with "',
    "\u2013": "a dash; replace it with -",
    "\u2014": "a dash; replace it with -",
    "\u2212": "a minus sign; replace it with -",
    "\u2192": "an arrow; replace it with ->",
    "\u00d7": "a multiplication sign; replace it with x",
    "\u2026": "an ellipsis; part of the program may have been left out",
}
_ENTITIES: Final = {b"&lt;": "<", b"&gt;": ">", b"&quot;": '"', b"&nbsp;": "a space"}
_MLIR_DIALECTS: Final = """
    acc amdgpu amx arm_neon arm_sme arm_sve async emitc gpu irdl mesh ml_program mpi nvgpu nvvm omp
    pdl pdl_interp polynomial ptr quant rocdl shape shard smt sparse_tensor spirv tosa transform
    wasmssa x86vector xegpu xevm
"""


def is_not_utf8(text: str) -> bool:
    """Whether decoded `text` has bytes that UTF-8 does not, or that no text does."""
    return any(character == "\0" or 0xDC80 <= ord(character) <= 0xDCFF for character in text)


def explain_foreign_text(data: bytes, offset: int) -> str:
    """Why the character at `offset` is probably there; empty if nothing suggests a cause."""
    if data.startswith((b"```", b"~~~"), offset):
        return "this is a Markdown code fence; delete the fence lines"
    for entity, meant in _ENTITIES.items():
        if data.startswith(entity, offset):
            return f"this is an HTML entity; replace it with {meant}"
    character = data[offset : offset + 4].decode("utf-8", "surrogateescape")[:1]
    if character in _PASTED:
        return f"U+{ord(character):04X} is {_PASTED[character]}"
    if is_not_utf8(character):
        return NOT_UTF8
    if character.isspace():
        return f"U+{ord(character):04X} is a typographic space; replace it with an ordinary space"
    return ""


def missing_dialects() -> list[str]:
    return [name for name in _MLIR_DIALECTS.split() if not is_built_in(name)]


def is_other_mlir_dialect(name: str) -> bool:
    return name in missing_dialects()


def explain_missing_dialect(name: str) -> str:
    """What to do about a dialect that is not registered."""
    if is_other_mlir_dialect(name):
        return f"the MLIR dialect '{name}' is not supported by pyopt"
    return "to add a dialect of your own, use --load-dialect-plugin=FILE"
