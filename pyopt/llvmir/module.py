"""A module's parts, and the text that they make together."""

from __future__ import annotations

from pyopt.hints import Iterator
from pyopt.llvmir.emitter import BasicBlock
from pyopt.llvmir.function import Function
from pyopt.llvmir.metadata import Metadata
from pyopt.llvmir.text import MARK, quoted, substituted
from pyopt.llvmir.types import IRType

_DEFERRED = "\2"


class Module:
    def __init__(self, name: str) -> None:
        self.name = name
        self.data_layout = ""
        self.triple = ""
        self.assembly: list[str] = []
        self.named_types: list[IRType] = []
        self.comdats: dict[str, str] = {}  # the definition of each, by the text that uses it
        self.globals: list[str] = []
        self.aliases: list[str] = []
        self.ifuncs: list[str] = []
        self.functions: dict[str, Function] = {}
        self.metadata = Metadata()
        self._addressed: list[BasicBlock] = []
        self._groups: dict[str, str] = {}  # a key for each set of function attributes
        self._deferred: list[Iterator[str]] = []

    def defer(self, pieces: Iterator[str]) -> str:
        """What stands in `globals` for text that is too long to keep. They must come in order."""
        self._deferred.append(pieces)
        return _DEFERRED

    def block_address(self, block: BasicBlock) -> str:
        """The label of `block` as it is written outside its function."""
        self._addressed.append(block)
        return f"%{MARK}{block.key}{MARK}"

    def attribute_group(self, attributes: list[str]) -> str:
        """` #N` for a set of function attributes, or nothing if it is empty."""
        if not attributes:
            return ""
        key = self._groups.setdefault(" ".join(attributes), f"a{len(self._groups)}")
        return f" #{MARK}{key}{MARK}"

    def pieces(self) -> Iterator[str]:
        deferred = iter(self._deferred)
        for index, section in enumerate(self._sections()):
            first, *rest = section.split(_DEFERRED) if _DEFERRED in section else [section]
            yield f"\n{first}" if index else first
            for text in rest:
                yield from next(deferred)
                yield text

    def _sections(self) -> list[str]:
        numbers = {block.key: block.number for block in self._addressed}
        groups = [self.attribute_group(f.attributes) for f in self.functions.values()]
        functions = [f.text(group) for f, group in zip(self.functions.values(), groups)]
        variables = [_lines(lines) for lines in (self.globals, self.aliases, self.ifuncs)]
        named = _lines(
            [
                f"!{name} = !{{{', '.join(map(str, nodes))}}}"
                for name, nodes in self.metadata.named.items()
            ]
        )

        # Attribute groups and metadata are numbered as met, but functions' own groups come first.
        marked = [text for text in (*variables, named, *groups, *functions) if MARK in text]
        met = "".join(marked).split(MARK)[1::2]
        keys = [key for key in dict.fromkeys(met) if key not in numbers]
        group_texts = {key: text for text, key in self._groups.items()}
        used_groups = [key for key in keys if key in group_texts]
        nodes = self.metadata.numbered(keys)
        for ordered in (used_groups, [node.key for node in nodes]):
            numbers.update(zip(ordered, map(str, range(len(ordered)))))

        sections = [
            self._header(),
            _lines([f"module asm {quoted(line)}" for line in self.assembly]),
            self._type_definitions("".join(variables + functions) if self.named_types else ""),
            *[f"{definition}\n" for definition in self.comdats.values()],
            *variables,
            *functions,
            _lines(
                [f"attributes #{numbers[key]} = {{ {group_texts[key]} }}" for key in used_groups]
            ),
            named,
            _lines([f"{node} = {node.text}" for node in nodes]),
        ]
        return [substituted(section, numbers) for section in sections if section]

    def _header(self) -> str:
        lines = [f"; ModuleID = '{self.name}'", f"source_filename = {quoted(self.name)}"]
        if self.data_layout:
            lines.append(f"target datalayout = {quoted(self.data_layout)}")
        if self.triple:
            lines.append(f"target triple = {quoted(self.triple)}")
        return _lines(lines)

    def _type_definitions(self, body: str) -> str:
        """The named structs in order of first use, each followed by those inside it."""
        used = [(_position(type.text, body), type) for type in self.named_types]
        roots = [type for at, type in sorted(used, key=lambda pair: pair[0]) if at >= 0]
        seen = dict.fromkeys([type for root in roots for type in root.nested()])
        return _lines([f"{type} = type {type.definition}" for type in seen if type.definition])


def _lines(lines: list[str]) -> str:
    return "\n".join([*lines, ""])


def _position(name: str, text: str) -> int:
    """Where `name` first stands in `text` as a whole word, or -1."""
    found = [text.find(name + following) for following in " ,)]\n"]
    return min([position for position in found if position >= 0], default=-1)
