"""Gathers small programs, the *pieces*, and joins them into the large modules that are timed."""

from __future__ import annotations

import importlib
import itertools
import re
import resource
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

LIT_SUITE = Path(__file__).parent.parent / "tests" / "lit"
MARKER = "// -----\n"
COMMENT = re.compile(r"^\s*//.*\n|\s+// [^\"\n]*$", re.MULTILINE)
ALIAS = re.compile(r"^([#!][\w$]+) *=.*\n", re.MULTILINE)
FUNCTION = re.compile(r"^func\.func .*\n(?:[ ^].*\n)+\}\n", re.MULTILINE)
NAME = re.compile(r'@[\w$.]+|[#!][\w$.]+|(?<=struct<)"?[\w$.]+')

# A piece that prints more, such as a huge constant spelled out, would outweigh all the others.
LONGEST_OUTPUT = 500_000
# Pieces are tried many to a process, which gets this much CPU time, and singly if that fails.
BATCH_SIZE = 40
BATCH_SECONDS = 2

# Tests of one op each for a target, which no program has so many of.
LOW_LEVEL = re.compile(r"\b(llvm|nvvm|rocdl|omp|gpu|x86vector|amx|arm_[a-z]+)\.")

# These are a third of the lines in public .mlir files and a sixth in ours, so they count twice.
AFFINE_CONTROL = re.compile(r"\baffine\.(for|if|parallel)\b")

# With the fuzzer's programs there are enough different lines to outweigh start-up.
FUZZ_PROFILES = ("affine", "tensor", "vector", "plain")
FUZZ_SEEDS = 40


@dataclass(frozen=True)
class Corpus:
    """`programs` are the pieces to try compiling."""

    pieces: list[str]
    programs: list[str]


def folder_pieces(folder: Path) -> list[str]:
    """The parts of each .mlir file between `// -----` lines, without comments or repeats."""
    texts = (path.read_text(errors="replace") for path in sorted(folder.rglob("*.mlir")))
    parts = (COMMENT.sub("", part + "\n") for text in texts for part in text.split(MARKER))
    return list(dict.fromkeys(part for part in parts if part.strip()))


def lit_pieces() -> list[str]:
    """The functions of the lit suite, which has every dialect."""
    pieces = []
    for part in folder_pieces(LIT_SUITE):
        functions = FUNCTION.findall(part)
        if len(functions) < 2 or "call " in part:
            pieces.append(part)
        else:
            aliases = "".join(alias[0] for alias in ALIAS.finditer(part))
            pieces += [aliases + function for function in functions]
    return list(dict.fromkeys(pieces))


def fuzz_pieces() -> list[str]:
    profiles = importlib.import_module("tests.fuzz.profiles").PROFILES
    return [profiles[name].module([seed]) for seed in range(FUZZ_SEEDS) for name in FUZZ_PROFILES]


def gather(folder: Path | None) -> Corpus:
    """That of a folder, or else the project's own."""
    if folder is not None:
        pieces = folder_pieces(folder)
        return Corpus(pieces, pieces)
    pieces = lit_pieces()
    programs = [piece for piece in pieces if not LOW_LEVEL.search(piece)]
    return Corpus(pieces + fuzz_pieces(), programs + list(filter(AFFINE_CONTROL.search, programs)))


def renamed(piece: str, number: int) -> str:
    """The piece with symbols, aliases and named structs of its own."""
    aliases = ALIAS.findall(piece)

    def own(match: re.Match[str]) -> str:
        name = match[0]
        is_shared = name == "packed" or (name[0] in "#!" and name not in aliases)
        return name if is_shared else f"{name}_{number}"

    return NAME.sub(own, piece)


def joined(pieces: Iterable[str]) -> str:
    return "".join(renamed(piece, number) for number, piece in enumerate(pieces))


def line_count(texts: Iterable[str]) -> int:
    return sum(text.count("\n") for text in texts)


def repeated(pieces: list[str], lines: int) -> str:
    """The pieces again and again, to about that many lines."""
    count = len(pieces) * lines // line_count(pieces)
    return joined(itertools.islice(itertools.cycle(pieces), max(count, 1)))


def _limit_time() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (BATCH_SECONDS, BATCH_SECONDS))


def _batch_outputs(command: list[str], texts: list[str]) -> list[str]:
    run = subprocess.run(
        [*command, "--split-input-file", f"--output-split-marker={MARKER.strip()}"],
        input=MARKER.join(texts).encode(),
        capture_output=True,
        preexec_fn=_limit_time,
    )
    printed = run.stdout.decode(errors="replace").split(MARKER)
    if run.returncode in (0, 1) and len(printed) == len(texts):
        return printed
    return [""] if len(texts) == 1 else [_batch_outputs(command, [text])[0] for text in texts]


def outputs(command: list[str], texts: list[str]) -> list[str]:
    """What the command prints for each text: nothing where it fails, crashes or takes too long."""
    batches = [texts[start : start + BATCH_SIZE] for start in range(0, len(texts), BATCH_SIZE)]
    return [output for batch in batches for output in _batch_outputs(command, batch)]


def agreed_outputs(ours: list[str], reference: list[str], texts: dict[str, str]) -> dict[str, str]:
    """By piece, the output of each text for which both commands succeed and print the same."""
    printed = zip(texts, outputs(ours, list(texts.values())))
    accepted = {piece: text for piece, text in printed if 0 < len(text.strip()) < LONGEST_OUTPUT}
    expected = outputs(reference, [texts[piece] for piece in accepted])
    return {piece: text for piece, text in zip(accepted, expected) if text == accepted[piece]}
