"""Feeds the parser mutated programs. It must accept each, or refuse it with a located error."""

from __future__ import annotations

import random
import re
import signal
import traceback
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tests.fuzz.profiles import PROFILES

LIT_TESTS = Path(__file__).parents[1] / "lit"
MAX_SAMPLE_BYTES = 6000
CPU_SECONDS_PER_INPUT = 10

TOKEN = re.compile(rb'\s+|"[^"\n]*"|[%^@#!]?[A-Za-z_][\w.$]*|[%^]\d+|\d+(?:\.\d*)?|->|.', re.DOTALL)
LOCATED_ERROR = re.compile(r".*:\d+:\d+: error: ")

UNPLACED = (b"loc(unknown)", b"ML\xefR")  # in such a file, an op may have no location

AWKWARD_NUMBERS = b"0 1 -1 2 7 64 65536 2147483648 9223372036854775807 -9223372036854775808".split()
AWKWARD_TOKENS = [
    *AWKWARD_NUMBERS,
    *b'( ) [ ] { } < > , : :: = -> ? * + - ... # ! @ ^ % " \\ {-# #-} // x 0x 1e999 1.'.split(),
    *b"i0 i1 si8 ui64 i16777216 f16 bf16 f80 f8E4M3FN index none tuple<> complex<f32>".split(),
    *b"tensor<*xf32> tensor<?xi8> tensor<f32> memref<0xi1> vector<[4]xf32> !llvm.ptr".split(),
    *b"dense<> dense<1> array<i32> unit true loc(unknown) affine_map<()->()> @a::@b %0#9".split(),
    *(b"9" * 5000, b"(" * 2000, b"[" * 2000, b"\0", b"\xff", b"\xc2\xa0", b"\xef\xbb\xbf", b"\r"),
]


@dataclass(frozen=True)
class Crash:
    kind: str
    seed: int
    data: bytes
    detail: str

    def __str__(self):
        return f"{self.kind} seed {self.seed}\n{self.detail}"


@cache
def samples():
    """Short valid inputs: the parts of the lit tests, and generated programs."""
    texts = []
    for path in sorted(LIT_TESTS.rglob("*.mlir")):
        texts += path.read_bytes().split(b"// -----")
    texts = [re.sub(rb"(?m)^\s*//.*\n", b"", text) for text in texts]
    texts += [p.module([seed]).encode() for p in PROFILES.values() for seed in range(40)]
    pieces = []
    for text in texts:
        is_short = len(text) <= MAX_SAMPLE_BYTES
        pieces += [text] if is_short else re.split(rb"(?m)^(?=\w+\.func )", text)
    return [piece for piece in pieces if piece.strip() and len(piece) <= MAX_SAMPLE_BYTES]


def token_kind(token):
    if token[:1].isdigit():
        return "number"
    if token[:1].isalpha():
        return "op" if b"." in token else "word"
    return token[:1]


def mutate_tokens(rng, data):
    tokens = TOKEN.findall(data)
    position = rng.choice([i for i, token in enumerate(tokens) if not token.isspace()] or [0])
    old = tokens[position]
    match rng.choice(["delete", "repeat", "insert", "replace", *["alike"] * 5]):
        case "delete":
            new = b""
        case "repeat":
            new = old + b" " + old
        case "insert":
            new = rng.choice(AWKWARD_TOKENS) + b" " + old
        case "replace":
            new = rng.choice(AWKWARD_TOKENS)
        case _:
            # A token of the same kind often still parses, and so reaches the verifier.
            donors = tokens if rng.random() < 0.7 else TOKEN.findall(rng.choice(samples()))
            alike = [token for token in donors if token_kind(token) == token_kind(old)]
            new = rng.choice(alike + AWKWARD_NUMBERS if old.isdigit() else alike or [old])
    tokens[position] = new
    return b"".join(tokens)


def mutate_lines(rng, data):
    lines = data.splitlines(keepends=True)
    line = rng.choice(lines)
    if rng.random() < 0.7:
        lines.remove(line)
    if rng.random() < 0.7:
        lines.insert(rng.randint(0, len(lines)), line)
    return b"".join(lines)


def mutate_bytes(rng, data):
    start = rng.randrange(len(data))
    match rng.choice(["truncate", "flip", "cut", "noise"]):
        case "truncate":
            return data[:start]
        case "flip":
            return data[:start] + bytes([data[start] ^ 1 << rng.randrange(8)]) + data[start + 1 :]
        case "cut":
            return data[:start] + data[start + rng.randint(1, 20) :]
    return data[:start] + rng.randbytes(rng.randint(1, 3)) + data[start:]


def mutated_input(seed):
    rng = random.Random(f"parser {seed}")
    data = rng.choice(samples())
    mutations = [mutate_tokens, mutate_lines, mutate_bytes]
    for mutate in rng.choices(mutations, [6, 1, 2], k=rng.choice([1, 1, 1, 2, 4])):
        data = mutate(rng, data) if data else data
    return data


class Hang(BaseException):
    """Raised through the parser, past any handler of its own, when an input takes too long."""


@contextmanager
def cpu_time_limit(seconds):
    def interrupt(signal_number, frame):
        raise Hang

    previous = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


def problem_with(data, *, allow_unregistered):
    """What is wrong with the way that an input is handled, or nothing."""
    import pyopt  # Only here, so that the rest of the package can drive other tools without it.

    try:
        with cpu_time_limit(CPU_SECONDS_PER_INPUT):
            str(pyopt.parse(data, allow_unregistered=allow_unregistered))
    except pyopt.CompileError as error:
        is_located = LOCATED_ERROR.match(str(error)) or any(t in data for t in UNPLACED)
        return "" if is_located else f"an error without a location: {error}"
    except (Exception, Hang):
        return traceback.format_exc(limit=-4)
    return ""


def check_inputs(seeds):
    crashes = []
    for seed in seeds:
        data = mutated_input(seed)
        if detail := problem_with(data, allow_unregistered=seed % 2 == 0):
            crashes.append(Crash("parser", seed, data, detail))
    return crashes
