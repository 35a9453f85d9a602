"""Breaks long lines of Python at their brackets."""

from __future__ import annotations

import textwrap
from itertools import pairwise

from pyopt.tablegen.python.text import INDENT, WIDTH, Prose

_SEPARATORS = (", ", " for ", " or ", " and ", " | ")


def wrap(line: str) -> list[str]:
    if len(line) <= WIDTH or isinstance(line, Prose):
        return [line]
    code = line.lstrip()
    margin = line[: len(line) - len(code)]
    if code.startswith("#"):
        return [f"{margin}# {part}" for part in textwrap.wrap(code[2:], WIDTH - len(margin) - 2)]
    if code.startswith("from "):
        head, keyword, names = code.partition(" import ")
        code = f"{head}{keyword}({names})"
    elif code.startswith("syntax = "):
        code = f"syntax = ({code.removeprefix('syntax = ')})"
    return _break_brackets(margin, code)


def _depths(code: str) -> list[int]:
    """How many brackets or quotes each character is inside."""
    depths: list[int] = []
    depth, quote, is_escaped = 0, "", False
    for character in code:
        if quote:
            if character == quote and not is_escaped:
                quote, depth = "", depth - 1
            is_escaped = character == "\\" and not is_escaped
            depths.append(depth)
            continue
        depth -= character in ")]}"
        depths.append(depth)
        quote = character if character in "\"'" else ""
        depth += character in "([{\"'"
    return depths


def _break_brackets(margin: str, code: str) -> list[str]:
    """Puts what is in the longest pair of brackets on lines of its own."""
    outer = [at for at, depth in enumerate(_depths(code)) if depth == 0]
    pairs = [(start, end) for start, end in pairwise(outer) if code[start] in "([{"]
    start, end = max(pairs, key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if end - start <= 1:
        return [margin + code]
    inside = _break_inside(margin + INDENT, code[start + 1 : end])
    return [margin + code[: start + 1], *inside, margin + code[end:]]


def _break_inside(margin: str, code: str) -> list[str]:
    if len(margin + code) <= WIDTH:
        return [margin + code]
    depths = _depths(code)
    for separator in _SEPARATORS:
        cuts = [at for at, d in enumerate(depths) if d == 0 and code.startswith(separator, at)]
        if cuts:
            cuts = [at + len(separator) - len(separator.lstrip(",")) for at in cuts]
            parts = [code[start:end].strip() for start, end in zip([0, *cuts], [*cuts, len(code)])]
            parts[-1] += "," if separator == ", " and not code.endswith(",") else ""
            return [line for part in parts for line in _break_inside(margin, part)]
    literal = code.removesuffix(",")
    if code[0] in "\"'" and depths[: len(literal)].count(0) == 2 and literal[-1] == code[0]:
        lines = _break_string(margin, literal)
        return [*lines[:-1], lines[-1] + code[len(literal) :]]
    return _break_brackets(margin, code)


def _break_string(margin: str, literal: str) -> list[str]:
    """Adjacent literals, cut after spaces."""
    pieces = [""]
    for word in literal[1:-1].replace(" ", " \0").split("\0"):
        if pieces[-1] and len(margin + pieces[-1] + word) + 3 > WIDTH:
            pieces.append("")
        pieces[-1] += word
    return [margin + literal[0] + piece + literal[0] for piece in pieces]
