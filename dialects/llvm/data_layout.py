"""Checks the strings in which LLVM describes a target's sizes and alignments."""

from __future__ import annotations

_MANGLINGS = ("e", "l", "o", "m", "x", "w", "a")


class _MalformedError(Exception):
    pass


def layout_problem(layout: str) -> str | None:
    """What is wrong with a layout like "e-m:e-i64:64-n8:16:32:64", if anything."""
    try:
        for specification in layout.split("-") if layout else ():
            _check(specification)
    except _MalformedError as error:
        return str(error)
    return None


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise _MalformedError(complaint)


def _require_form(condition: object, form: str) -> None:
    _require(condition, f'malformed specification, must be of the form "{form}"')


def _number(text: str, bits: int) -> int | None:
    is_number = text.isascii() and text.isdigit() and len(text) < 20
    return int(text) if is_number and int(text) < 1 << bits else None


def _address_space(text: str) -> None:
    _require(text, "address space component cannot be empty")
    _require(_number(text, 24) is not None, "address space must be a 24-bit integer")


def _size(text: str, name: str = "size") -> int:
    _require(text, f"{name} component cannot be empty")
    _require(_number(text, 24), f"{name} must be a non-zero 24-bit integer")
    return int(text)


def _alignment(text: str, name: str, may_be_zero: bool = False) -> int:
    _require(text, f"{name} alignment component cannot be empty")
    _require(_number(text, 16) is not None, f"{name} alignment must be a 16-bit integer")
    bits = int(text)
    _require(bits or may_be_zero, f"{name} alignment must be non-zero")
    _require(
        bits % 8 == 0 and bits.bit_count() <= 1,
        f"{name} alignment must be a power of two times the byte width",
    )
    return bits


def _alignments(texts: list[str], may_be_zero: bool = False) -> None:
    required = _alignment(texts[0], "ABI", may_be_zero)
    _require(
        len(texts) == 1 or _alignment(texts[1], "preferred") >= required,
        "preferred alignment cannot be less than the ABI alignment",
    )


def _check(specification: str) -> None:
    _require(specification, "empty specification is not allowed")
    kind, rest = specification[0], specification[1:]
    first, *others = rest.split(":")
    if specification.startswith("ni"):
        _require_form(first == "i" and others, "ni:<address space>[:<address space>]...")
        for space in others:
            _address_space(space)
            _require(int(space), "address space 0 cannot be non-integral")
    elif kind in "ifv":
        _require_form(len(others) in (1, 2), f"{kind}<size>:<abi>[:<pref>]")
        _size(first)
        _alignments(others)
        _require(kind + first != "i8" or others[0] == "8", "i8 must be 8-bit aligned")
    elif kind == "a":
        _require_form(len(others) in (1, 2), "a:<abi>[:<pref>]")
        _require(first in ("", "0"), "size must be zero")
        _alignments(others, may_be_zero=True)
    elif kind == "p":
        _check_pointer(first, others)
    elif kind in "eE":
        _require(not rest, "malformed specification, must be just 'e' or 'E'")
    elif kind == "n":
        for size in (first, *others):
            _size(size)
    elif kind == "S":
        _require_form(rest, "S<size>")
        _alignment(rest, "stack natural", may_be_zero=True)
    elif kind == "F":
        _require_form(rest, "F<type><abi>")
        _require(rest[0] in "in", f"unknown function pointer alignment type '{rest[0]}'")
        _alignment(rest[1:], "ABI")
    elif kind in "PAG":
        _require_form(rest, f"{kind}<address space>")
        _address_space(rest)
    elif kind == "m":
        _require_form(rest.startswith(":") and rest != ":", "m:<mangling>")
        _require(rest[1:] in _MANGLINGS, "unknown mangling mode")
    else:
        _require(kind == "s", f"unknown specifier '{kind}'")


def _check_pointer(space: str, others: list[str]) -> None:
    _require_form(2 <= len(others) <= 4, "p[<n>]:<size>:<abi>[:<pref>[:<idx>]]")
    _address_space(space.lstrip("eu").partition("(")[0] or "0")
    size = _size(others[0], "pointer size")
    _alignments(others[1:3])
    _require(
        len(others) < 4 or _size(others[3], "index size") <= size,
        "index size cannot be larger than the pointer size",
    )
