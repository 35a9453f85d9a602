"""A module's text, cut into its entities and into tokens."""

from __future__ import annotations

import re

_TOKEN = re.compile(r'[%@!$c]?"[^"]*"|[%@!$#]?[-+\w.$\\]+|;.*|\S')
_ESCAPE = re.compile(rb"\\(\\|[0-9A-Fa-f]{2})")
_BLOCK_ADDRESS = re.compile(r'"[^"]*"|blockaddress\((@"[^"]*"|[^,]+), (%"[^"]*"|[^)]+)\)')
_ATTACHMENT = re.compile(r", !(?:alias\.scope|noalias|llvm\.access\.group) (!\d+)")
_CONTINUATIONS = ("    ", "  ]")  # how the later lines of an instruction start


def tokens_of(line: str) -> list[str]:
    tokens: list[str] = _TOKEN.findall(line)
    return tokens[:-1] if tokens and tokens[-1][0] == ";" else tokens


def bytes_of(token: str) -> bytes:
    """The contents of a string, or the name that follows a sigil."""
    text = token.partition('"')[2][:-1] if token.endswith('"') else token[1:]
    return _ESCAPE.sub(
        lambda match: b"\\" if match[1] == b"\\" else bytes([int(match[1], 16)]), text.encode()
    )


def text_of(token: str) -> str:
    return bytes_of(token).decode("utf-8", "surrogateescape")


class Definition:
    """A function, with the lines of each block by its label, or any other symbol."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens
        self.name = next(token for token in tokens if token[0] == "@")
        self.blocks: dict[str, list[str]] = {}
        self.tags: dict[str, int] = {}  # the number of each block whose address is taken


class Listing:
    """Names keep their sigils and quotes."""

    def __init__(self, text: str, was_bitcode: bool) -> None:
        self.settings: dict[str, str] = {}  # source_filename, datalayout and triple
        self.assembly: list[str] = []
        self.variables: list[Definition] = []  # with the aliases and ifuncs
        self.functions: list[Definition] = []
        self.entities: dict[str, list[str]] = {}  # types, comdats, attribute groups and metadata
        lines = iter(text.split("\n"))
        for tokens in filter(None, map(tokens_of, lines)):
            if tokens[0] in ("define", "declare"):
                self.functions.append(Definition(tokens))
                for line in iter(lines.__next__, "}") if tokens[0] == "define" else ():
                    _add_line(line, self.functions[-1].blocks)
            elif tokens[0][0] == "@":
                self.variables.append(Definition(tokens))
            elif tokens[0] == "module":
                self.assembly.append(text_of(tokens[-1]))
            elif tokens[0] in ("source_filename", "target"):
                self.settings[tokens[-3]] = text_of(tokens[-1])
            else:
                equals = tokens.index("=")
                self.entities[tokens[equals - 1]] = tokens[equals + 1 :]
        self._number_blocks(text, was_bitcode)
        self.attached = {*_ATTACHMENT.findall(text)}  # scope lists and access groups in use

    def _number_blocks(self, text: str, was_bitcode: bool) -> None:
        taken: dict[str, dict[str, int]] = {}  # where each address is first taken
        for found in _BLOCK_ADDRESS.finditer(text):
            taken.setdefault(found[1], {}).setdefault(found[2], found.start())
        for function in self.functions:
            if labels := taken.get(function.name):
                start = text.find(f" {function.name}(", text.find("\ndefine "))
                early = sorted([label for label in labels if labels[label] < start], key=_rank)
                order = [*function.blocks] if was_bitcode else _as_mentioned(early, function.blocks)
                function.tags = {label: n for n, label in enumerate(order) if label in labels}


def _rank(label: str) -> tuple[bool, int, str]:
    return (False, int(label[1:]), "") if label[1:].isdigit() else (True, 0, text_of(label))


def _as_mentioned(early: list[str], blocks: dict[str, list[str]]) -> list[str]:
    """LLVM numbers a block when its parser first meets the label."""
    words = [word for label in blocks for word in (label, *tokens_of(" ".join(blocks[label])))]
    return [word for word in dict.fromkeys(early + words) if word in blocks]


def _add_line(line: str, blocks: dict[str, list[str]]) -> None:
    """An entry block that has no label is under the empty one."""
    if not line:
        return
    if line[0] != " ":
        blocks[f"%{tokens_of(line)[0]}"] = []
        return
    lines = blocks[next(reversed(blocks))] if blocks else blocks.setdefault("", [])
    if line.startswith(_CONTINUATIONS) and not line.startswith("    #dbg"):
        lines[-1] += line
    else:
        lines.append(line)
