"""Arithmetic, and conversions to and from packed floats of 4, 6 and 8 bits that share a scale."""

from __future__ import annotations

from pyopt.define import Same, TypeConstraint, attribute, attrs, operand, result
from pyopt.define.types import exactly, f32, i32
from pyopt.dialects.llvm.constraints import bit, floats
from pyopt.dialects.llvm.intrinsics.devices import declare_ops
from pyopt.dialects.rocdl.ops.threads import Instruction
from pyopt.ir import BF16, F16, F32, I16, I32, PURE, Type, Value, VectorType

_T = Same(floats, "failed to verify that all of {res, src0, src1, src2} have same type")


class Median(Instruction, name="rocdl.fmed3", traits=PURE):
    """The middle one of three floats."""

    src0: Value = operand(_T)
    src1: Value = operand(_T)
    src2: Value = operand(_T)
    result: Value = result(_T, name="res")
    syntax = "$src0 `,` $src1 `,` $src2 attr-dict `:` type($result)"


def _vector(count: int, element: Type) -> TypeConstraint:
    summary = f"fixed-length vector of {element} values of length {count}"
    return exactly(VectorType((count,), element), summary)


def _declare(name: str, type: TypeConstraint, syntax: str, **fields: object) -> None:
    declare_ops(
        Instruction,
        "rocdl.cvt.",
        name,
        "Converts from the last type in its name to the one before; `sr` rounds at random.",
        PURE,
        **fields,
        result=result(type, name="res"),
        syntax=f"attr-dict {syntax} `:` type($result)",
    )


def _declare_many(count: int, small: str, bits: int, large: Type) -> None:
    """Those that fill whole registers."""
    wide, words = _vector(count, large), count * bits // 32
    narrow = _vector(words, I32) if words > 1 else i32
    _declare(
        f"scale.pk{count}.{large}.{small}",
        wide,
        "$src `,` $scale `[` $scaleSel `]`",
        src=operand(narrow),
        scale=operand(i32),
        scaleSel=attribute(attrs.i32),
    )
    name = f"pk{count}.{small}.{large}"
    _declare(f"scalef32.{name}", narrow, "$src `,` $scale", src=operand(wide), scale=operand(f32))
    _declare(
        f"scalef32.sr.{name}",
        narrow,
        "$src `,` $seed `,` $scale",
        src=operand(wide),
        seed=operand(i32),
        scale=operand(f32),
    )


def _declare_pairs(small: str, large: Type) -> None:
    """Those that read or write the part of a register that an attribute selects."""
    wide = _vector(2, large)
    narrow, selector, part = (
        (i32, attrs.i32, "SelIndex") if small == "fp4" else (_vector(2, I16), bit, "LoHiSel")
    )
    _declare(
        f"scalef32.pk.{large}.{small}",
        wide,
        "$src `[` $part `]` `,` $scale",
        src=operand(i32),
        scale=operand(f32),
        part=attribute(selector, name=f"src{part}"),
    )
    forms = {"pk": {"src0": f32, "src1": f32} if large is F32 else {"src": wide}}
    forms |= {"sr.pk": {"src": wide, "seed": i32}} if small == "fp4" else {}
    for form, inputs in forms.items():
        _declare(
            f"scalef32.{form}.{small}.{large}",
            narrow,
            "".join([f"${name} `,` " for name in inputs]) + "$scale `->` $old `[` $part `]`",
            old=operand(narrow, name="oldVdst"),
            **{name: operand(type) for name, type in inputs.items()},
            scale=operand(f32),
            part=attribute(selector, name=f"dst{part}"),
        )


def _declare_all(large: Type) -> None:
    for small in ("fp4", "fp8", "bf8"):
        _declare_many(8, small, int(small[-1]), large)
        _declare_pairs(small, large)
    for small in ("fp6", "bf6"):
        _declare_many(16, small, 6, large)


_declare_all(F16)
_declare_all(BF16)
_declare_all(F32)
