"""Gathers small programs, the *pieces*, and joins them into the large modules that are timed."""

from __future__ import annotations

import importlib
import itertools
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

LIT_SUITE = Path(__file__).parent.parent / "tests" / "lit"
MARKER = "// -----\n"
COMMENT = re.compile(r"^\s*//.*\n|\s+// [^\"\n]*$", re.MULTILINE)
ALIAS = re.compile(r"^([#!][\w$]+) *=.*\n", re.MULTILINE)
FUNCTION = re.compile(r"^func\.func .*\n(?:[ ^].*\n)+\}\n", re.MULTILINE)
NAME = re.compile(r"@[\w$.]+|[#!][\w$.]+")

# A piece that prints more, such as a huge constant spelled out, would outweigh all the others.
LONGEST_OUTPUT = 500_000

# The fuzzer's programs are long, so a few make up half of the lines.
FUZZ_PROFILES = ("affine", "tensor", "vector", "plain")
FUZZ_SEEDS = range(4)


def folder_pieces(folder: Path) -> list[str]:
    """The parts of each .mlir file between `// -----` lines, without comments or repeats."""
    texts = (path.read_text(errors="replace") for path in sorted(folder.rglob("*.mlir")))
    parts = (COMMENT.sub("", part + "\n") for text in texts for part in text.split(MARKER))
    return list(dict.fromkeys(part for part in parts if part.strip()))


def own_pieces() -> list[str]:
    """The functions of the lit suite, which has every dialect, and some of the fuzzer's."""
    pieces = []
    for part in folder_pieces(LIT_SUITE):
        functions = FUNCTION.findall(part)
        if len(functions) < 2 or "call " in part:
            pieces.append(part)
        else:
            aliases = "".join(alias[0] for alias in ALIAS.finditer(part))
            pieces += [aliases + function for function in functions]
    profiles = importlib.import_module("tests.fuzz.profiles").PROFILES
    pieces += [profiles[name].module([seed]) for name in FUZZ_PROFILES for seed in FUZZ_SEEDS]
    return list(dict.fromkeys(pieces))


def renamed(piece: str, number: int) -> str:
    """The piece with symbols and aliases of its own."""
    aliases = ALIAS.findall(piece)
    return NAME.sub(
        lambda name: f"{name[0]}_{number}" if name[0][0] == "@" or name[0] in aliases else name[0],
        piece,
    )


def joined(pieces: Iterable[str]) -> str:
    return "".join(renamed(piece, number) for number, piece in enumerate(pieces))


def line_count(texts: Iterable[str]) -> int:
    return sum(text.count("\n") for text in texts)


def repeated(pieces: list[str], lines: int) -> str:
    """The pieces again and again, to about that many lines."""
    count = len(pieces) * lines // line_count(pieces)
    return joined(itertools.islice(itertools.cycle(pieces), max(count, 1)))


def outputs(command: list[str], texts: list[str]) -> list[str]:
    """What the command prints for each text: nothing for one that it refuses or crashes on."""
    options = ["--split-input-file", f"--output-split-marker={MARKER.strip()}"]
    run = subprocess.run(
        [*command, *options], input=MARKER.join(texts).encode(), capture_output=True
    )
    printed = run.stdout.decode(errors="replace").split(MARKER)
    if run.returncode in (0, 1) and len(printed) == len(texts):
        return printed
    if len(texts) == 1:
        return [""]
    half = len(texts) // 2
    return outputs(command, texts[:half]) + outputs(command, texts[half:])


def agreed_outputs(ours: list[str], reference: list[str], texts: dict[str, str]) -> dict[str, str]:
    """By piece, the output of each text for which both commands succeed and print the same."""
    printed = zip(texts, outputs(ours, list(texts.values())))
    accepted = {piece: text for piece, text in printed if 0 < len(text.strip()) < LONGEST_OUTPUT}
    expected = outputs(reference, [texts[piece] for piece in accepted]) if accepted else []
    return {piece: text for piece, text in zip(accepted, expected) if text == accepted[piece]}
