"""The names of a function's values and blocks, where they have kept those of the input."""

from __future__ import annotations

from pyopt.ir import Region
from pyopt.llvmir.emitter import LOCAL
from pyopt.llvmir.text import identifier
from pyopt.llvmir.translator import Translator
from pyopt.syntax.names import kept_name, unique_name

_LONGEST = 1000  # LLVM refuses local names of over 1,024 characters


class LocalNames:
    """In LLVM IR the values and the blocks of a function share one namespace."""

    def __init__(self, body: Region) -> None:
        self._body = body
        self._taken: dict[str, int] = {}
        self.parameters: list[str] = []
        self.first_number = 0
        for argument in body.arguments:
            if argument.name:
                self.parameters.append(f"%{self._unique(kept_name(argument))}")
            else:
                self.parameters.append(f"%{self.first_number}")
                self.first_number += 1

    def _unique(self, name: str) -> str:
        return identifier("", unique_name(name[:_LONGEST], self._taken))

    def by_key(self, t: Translator) -> dict[str, str]:
        """The names of the blocks and of the instructions that the body has become."""
        names: dict[str, str] = {}
        for block in self._body.blocks:
            if block.name:
                names[t.emitter.block_for(block).key] = self._unique(block.name)
            for value in (*block.arguments, *[r for op in block.ops for r in op.results]):
                text = t.values.get(value, "")
                key = text[2:-1]
                if value.name and text.startswith(f"%{LOCAL}") and key not in names:
                    names[key] = self._unique(kept_name(value))
        return names
