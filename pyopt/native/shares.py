"""Divides a large module among processes. Each share is an object file, and they link together."""

from __future__ import annotations

import re

from llvmlite import binding as llvm

from pyopt.analysis.graphs import reachable
from pyopt.hints import Collection

_REFERENCE = re.compile(r'@([-\w$.]+|"[^"\\]*")')
_DEFINITION = re.compile(
    rf"^define (?:internal |private )?([^@\n]*{_REFERENCE.pattern}\(.*) \{{\n(?:.*\n)*?\}}$", re.M
)
_LONG_FUNCTION = 10_000  # characters; LLVM would not inline it anyway
_LEAST_SHARE = 100_000
# What a declaration cannot stand in for, or cannot have; and the runtimes that keep threads.
_INDIVISIBLE = re.compile(
    r'^module asm| alias | ifunc |blockaddress|comdat|personality| section "|!dbg|!\d+ \{$'
    r"|(^define|=) (weak|linkonce|common|available_externally)|@__kmpc_|@mlirAsync",
    re.M,
)
_TABLE = re.compile(r"^@llvm\..*(\n .*)*", re.M)  # such as that of the constructors


class Share:
    """A copy of a module's `ir` that only declares the functions that are of no use to it.

    It has the code of the long functions in `own`, and may inline the short ones that they call.
    The first, where `own` is None, has the code of all the rest.
    """

    def __init__(self, ir: str, own: set[str] | None = None, is_whole: bool = False) -> None:
        self.ir = ir
        self.own = own
        self.is_whole = is_whole

    def link_with_others(self, module: llvm.ModuleRef) -> list[str]:
        """Leaves their definitions to them. Returns the local symbols that it has exposed."""
        exposed = []
        for symbol in () if self.is_whole else (*module.functions, *module.global_variables):
            if symbol.is_declaration or symbol.name.startswith("llvm."):
                continue
            if self.own is not None and symbol.name not in self.own:
                symbol.linkage = llvm.Linkage.available_externally
            elif symbol.linkage in (llvm.Linkage.private, llvm.Linkage.internal):
                symbol.linkage = llvm.Linkage.external
                exposed.append(symbol.name)
        return exposed


def is_divisible(ir: str) -> bool:
    return not _INDIVISIBLE.search(ir)


def divided(ir: str, most: int) -> list[Share]:
    count = min(most, len(ir) // _LEAST_SHARE)
    if count < 2 or not is_divisible(ir):
        return [Share(ir, is_whole=True)]
    functions = {match[2]: match for match in _DEFINITION.finditer(ir)}
    sizes = {name: match.end() - match.start() for name, match in functions.items()}
    # An entry point takes no arguments. It stays in the first share, where it is looked for.
    long = [x for x in sizes if sizes[x] >= _LONG_FUNCTION and f"{x}()" not in functions[x][1]]
    loads = [len(ir) - sum(sizes[name] for name in long), *[0] * (count - 1)]
    owned: list[list[str]] = [[] for _ in loads]
    for name in sorted(long, key=lambda name: -sizes[name]):
        lightest = loads.index(min(loads))
        owned[lightest].append(name)
        loads[lightest] += sizes[name]
    rest = functions.keys() - long

    def inlinable(caller: str) -> set[str]:
        return rest.intersection(_REFERENCE.findall(functions[caller][0]))

    def defining(kept: Collection[str]) -> str:
        parts, end = [], 0
        for match in (match for name, match in functions.items() if name not in kept):
            parts += ir[end : match.start()], f"declare {match[1]}"
            end = match.end()
        return "".join([*parts, ir[end:]])

    shares = [Share(defining(rest.union(owned[0])))]
    for own in filter(None, owned[1:]):
        text = _TABLE.sub("", defining(set(reachable(own, inlinable))))
        shares.append(Share(text, {name.strip('"') for name in own}))
    return shares
