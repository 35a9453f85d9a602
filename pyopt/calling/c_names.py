"""How names from the input appear in C, where none of them may turn into code."""

from __future__ import annotations

import re

_IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_ASSEMBLER_NAME = re.compile(r"[A-Za-z_][\w.$]*", re.ASCII)
# The keywords of C and C++, and what the compiler, <stdint.h> or the header itself may define.
_TAKEN = re.compile(
    r"""__\w*|_[A-Z]\w*|\w+_t|pyopt_\w*|PYOPT_\w*|[A-Z\d_]+_(MIN|MAX|C|WIDTH)|main|linux|unix|std
    |align(as|of)|(and|or|not|xor)(_eq)?|asm|auto|bit(and|or)|bool|break|case|catch|char|class
    |co_(await|return|yield)|compl|concept|const(eval|expr|init)?|continue|decltype|default|delete
    |(const|dynamic|reinterpret|static)_cast|do|double|else|enum|explicit|export|extern|false|float
    |for|friend|goto|if|inline|int|long|mutable|namespace|new|noexcept|nullptr|operator|private
    |protected|public|register|requires|restrict|return|short|signed|sizeof|static(_assert)?|struct
    |switch|template|this|thread_local|throw|true|try|type(def|id|name|of|of_unqual)|union|unsigned
    |using|virtual|void|volatile|while""",
    re.VERBOSE | re.ASCII,
)


class Identifiers:
    """Chooses what C calls each symbol of the object file."""

    def __init__(self) -> None:
        self._substitutes: set[str] = set()

    def of(self, symbol: str) -> str | None:
        """The symbol itself, or a substitute, or None if not even an assembler could name it."""
        if _IDENTIFIER.fullmatch(symbol) and not _TAKEN.fullmatch(symbol):
            return symbol
        if not _ASSEMBLER_NAME.fullmatch(symbol):
            return None
        name = "pyopt_function_" + re.sub(r"\W", "_", symbol)
        while name in self._substitutes:
            name += "_"
        self._substitutes.add(name)
        return name


def comment(text: str) -> str:
    """One line, with nothing in it that could end it, continue it or form a trigraph."""
    return "// " + re.sub(r"[^ -~]|\\|\?(?=\?)", lambda found: f"<{ord(found[0]):X}>", text)
