"""Divides a large module among processes. Each share is an object file, and they link together."""

from __future__ import annotations

import re

from llvmlite import binding as llvm

from pyopt.analysis.graphs import reachable

_NAME = r'([-\w$.]+|"[^"\\]*")'
_REFERENCE = re.compile(rf"@(?={_NAME})")  # which may overlap, as a string may end in @
_DEFINITION = re.compile(
    rf"^@{_NAME} = .*(?:\n .*)*"
    rf"|^define (?:internal |private )?([^@\n]*@{_NAME}\(.*) \{{\n(?:.*\n)*?\}}$",
    re.M,
)
_LONG_FUNCTION = 10_000  # characters; LLVM would not inline it anyway
_LEAST_SHARE = 100_000
# What a declaration cannot stand in for, or cannot have; and the runtimes that keep state.
_INDIVISIBLE = re.compile(
    r'^module asm| alias | ifunc |blockaddress|comdat|personality| section "|!dbg|!\d+ \{$'
    r"|(^define|=) (weak|linkonce|common|available_externally)|@__kmpc_|@mlirAsync|@0\b"
    r"|@pyopt_call_back",
    re.M,
)


class Share:
    """The `ir` of the long functions in `own`, with the short ones and the globals that they use.

    The first share, where `own` is None, defines those, and all that no other owns.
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
    definitions, declarations, others, end = {}, {}, [], 0
    for match in _DEFINITION.finditer(ir):
        text, (variable, head, function) = match[0], match.groups()
        definitions[variable or function] = text
        # An entry point takes no arguments. It stays in the first share, where it is looked for.
        if function and len(text) >= _LONG_FUNCTION and f"{function}()" not in head:
            declarations[function] = f"declare {head}"
        others.append(ir[end : match.start()])
        end = match.end()
    loads = [len(ir) - sum(len(definitions[name]) for name in declarations), *[0] * (count - 1)]
    owned: list[set[str]] = [set() for _ in loads]
    for name in sorted(declarations, key=lambda name: -len(definitions[name])):
        lightest = loads.index(min(loads))
        owned[lightest].add(name)
        loads[lightest] += len(definitions[name])

    def share(own: set[str]) -> Share:
        texts = definitions | {name: x for name, x in declarations.items() if name not in own}
        is_first, common = own is owned[0], "".join([*others, ir[end:]])
        roots = texts if is_first else [*own, *_REFERENCE.findall(common)]
        needed = set(reachable(roots, lambda name: _REFERENCE.findall(texts.get(name, ""))))
        kept = [gap + texts[name] * (name in needed) for gap, name in zip(others, texts)]
        return Share("".join([*kept, ir[end:]]), None if is_first else {x.strip('"') for x in own})

    return [share(own) for own, load in zip(owned, loads) if load]
