"""POSIX extended regular expressions, which LLVM's tools take, as those of Python's `re`."""

from __future__ import annotations

import re

from pyopt.hints import Final

_CLASSES: Final = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}
_SPECIAL: Final = {"$": r"\Z", "(?": "(*", "[[:<:]]": r"\b(?=\w)", "[[:>:]]": r"\b(?<=\w)"}
_ELEMENT: Final = r"\[:\w+:\]|\[[.=].[.=]\]"
_TOKEN: Final = rf"\[\[:[<>]:\]\]|\[\^?+\]?+(?:{_ELEMENT}|[^\]])*\]|\\.|\{{(?!\d)|\(\?|\$"


def search(pattern: str, text: str) -> bool:
    """Whether `pattern` matches a part of the bytes of `text`. Raises `re.error` if it is wrong."""
    translated = re.sub(_TOKEN, _translate, _as_bytes(pattern), flags=re.DOTALL)
    return re.search(translated, _as_bytes(text), re.DOTALL | re.ASCII) is not None


def _as_bytes(text: str) -> str:
    return text.encode("utf-8", "surrogateescape").decode("latin-1")


def _translate(match: re.Match[str]) -> str:
    token = match[0]
    if token in _SPECIAL:
        return _SPECIAL[token]
    if token[0] != "[":  # a backslash quotes any character, but for a back reference
        return f"(?:{token})" if token[-1] in "123456789" else re.escape(token[-1])
    opener = "[^" if token[1] == "^" else "["
    members = re.findall(f"{_ELEMENT}|.", token[len(opener) : -1], re.DOTALL)
    return opener + "".join([_member(member) for member in members]) + "]"


def _member(member: str) -> str:
    if not member.startswith("[:"):
        return member if member == "-" else re.escape(member[len(member) // 2])
    if member[2:-2] not in _CLASSES:
        raise re.error("invalid character class")
    return _CLASSES[member[2:-2]]
