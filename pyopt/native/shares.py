"""Divides a large module among processes. Each share is an object file, and they link together."""

from __future__ import annotations

import os
import re

_DEFINITION = re.compile(
    r'^define (?:internal |private )?([^@\n]*@([-\w$.]+|"[^"\\]*")\(.*) \{\n(?:.*\n)*?\}$', re.M
)
_LONG_FUNCTION = 10_000  # characters; LLVM would not inline it anyway
_LEAST_SHARE = 100_000
# What a declaration cannot stand in for, or cannot have; and the runtimes that keep threads.
_INDIVISIBLE = re.compile(
    r"^module asm| alias |blockaddress|comdat|personality|!dbg|!prof|@__kmpc_|@mlirAsync", re.M
)
_DEFINED_ONLY = ("weak", "linkonce", "available_externally")


class Share:
    """A copy of a module's `ir` that only declares the long functions of the other shares.

    It has the code of the functions in `own`; the first, where that is None, has all the rest.
    """

    def __init__(self, ir: str, own: set[str] | None = None, is_whole: bool = False) -> None:
        self.ir = ir
        self.own = own
        self.is_whole = is_whole


def divided(ir: str) -> list[Share]:
    count = min(len(os.sched_getaffinity(0)), len(ir) // _LEAST_SHARE)
    if count < 2 or _INDIVISIBLE.search(ir):
        return [Share(ir, is_whole=True)]
    functions = [match for match in _DEFINITION.finditer(ir) if len(match[0]) >= _LONG_FUNCTION]
    # An entry point takes no arguments. It stays in the first share, where it is looked for.
    functions = [match for match in functions if f"{match[2]}()" not in match[1]]
    functions = [match for match in functions if not match[1].startswith(_DEFINED_ONLY)]
    loads = [len(ir) - sum(len(match[0]) for match in functions), *[0] * (count - 1)]
    owners = {}
    for match in sorted(functions, key=lambda match: -len(match[0])):
        owners[match.start()] = owner = loads.index(min(loads))
        loads[owner] += len(match[0])

    def share(number: int) -> Share:
        def keep_own(match: re.Match[str]) -> str:
            return (
                match[0] if owners.get(match.start(), number) == number else f"declare {match[1]}"
            )

        own = {match[2].strip('"') for match in functions if owners[match.start()] == number}
        return Share(_DEFINITION.sub(keep_own, ir), own if number else None)

    return [share(number) for number in range(count) if loads[number]]
