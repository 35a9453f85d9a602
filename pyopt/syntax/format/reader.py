"""Reads a format string into a tree. Ops, types and attributes each give the tree their meaning."""

from __future__ import annotations

from pyopt.hints import Final, final

LITERAL: Final = "literal"  # `text`
VARIABLE: Final = "variable"  # $text
DIRECTIVE: Final = "directive"  # text, or text(children); for custom<target>, see `target`
GROUP: Final = "group"  # (children)?  or  (children):(alternative)?
SEQUENCE: Final = "sequence"  # one clause of an oilist

_TAKE_ARGUMENTS: Final = ("type", "functional-type", "custom", "ref", "qualified", "struct")


class FormatError(ValueError):
    """A mistake in a format string."""


@final
class Node:
    def __init__(self, kind: str, text: str = "") -> None:
        self.kind = kind
        self.text = text
        self.target = ""
        self.children: list[Node] = []
        self.alternative: list[Node] = []
        self.is_anchor = False


def read_format(text: str) -> list[Node]:
    reader = _Reader(text)
    nodes = reader.sequence()
    if reader.peek():
        raise FormatError(f"unexpected '{reader.peek()}'")
    return nodes


def _is_word_part(code: int) -> bool:
    return ord("a") <= code <= ord("z") or code in (ord("_"), ord("-")) or chr(code).isalnum()


@final
class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def next_code(self) -> int:
        """That of the next character but for spaces; 0 at the end."""
        while self.at < len(self.text):
            code = ord(self.text[self.at])
            if code > ord(" "):
                return code
            self.at += 1
        return 0

    def peek(self) -> str:
        return self.text[self.at] if self.next_code() else ""

    def accept(self, character: str) -> bool:
        found = self.next_code() == ord(character)
        self.at += found
        return found

    def expect(self, character: str) -> None:
        if not self.accept(character):
            raise FormatError(f"expected '{character}' before \"{self.text[self.at :][:20]}\"")

    def word(self) -> str:
        first, start = self.peek(), self.at
        while self.at < len(self.text) and _is_word_part(ord(self.text[self.at])):
            self.at += 1
        if self.at == start:
            raise FormatError(f"unexpected '{first}'" if first else "unexpected end")
        return self.text[start : self.at]

    def sequence(self) -> list[Node]:
        nodes: list[Node] = []
        while self.peek() not in ("", ")", "|"):
            nodes.append(self.node())
        return nodes

    def node(self) -> Node:
        if self.accept("`"):
            end = self.text.find("`", self.at)
            if end < 0:
                raise FormatError("a literal lacks its closing `")
            node = Node(LITERAL, self.text[self.at : end].replace("\\n", "\n"))
            self.at = end + 1
        elif self.accept("$"):
            node = Node(VARIABLE, self.word())
        elif self.accept("("):
            node = self.group()
        else:
            node = self.directive()
        node.is_anchor = self.accept("^")
        return node

    def group(self) -> Node:
        node = Node(GROUP)
        node.children = self.sequence()
        self.expect(")")
        if self.accept(":"):
            self.expect("(")
            node.alternative = self.sequence()
            self.expect(")")
        self.expect("?")
        if len([child for child in node.children + node.alternative if child.is_anchor]) != 1:
            raise FormatError("an optional group needs one anchor, marked with ^")
        return node

    def directive(self) -> Node:
        node = Node(DIRECTIVE, self.word())
        if node.text == "custom":
            self.expect("<")
            node.target = self.word()
            self.expect(">")
        if node.text == "oilist":
            self.expect("(")
            while not node.children or self.accept("|"):
                node.children.append(Node(SEQUENCE))
                node.children[-1].children = self.sequence()
            self.expect(")")
        elif node.text in _TAKE_ARGUMENTS:
            self.expect("(")
            while self.peek() != ")" and (not node.children or self.accept(",")):
                node.children.append(self.node())
            self.expect(")")
        return node


@final
class Spacer:
    """Decides where the printed form has spaces, as MLIR does: once, from the format alone."""

    def __init__(self) -> None:
        self.wants_space = True
        self.after_punctuation = False

    def literal(self, text: str) -> str:
        if text == "\n":
            return ""
        if not text.strip():  # ` ` is a space, and `` forbids one
            self.wants_space, self.after_punctuation = False, not text
            return ""
        hugging = ">)}]," if self.after_punctuation else "<>(){}[],"
        has_space = self.wants_space and not (len(text) == 1 and text in hugging)
        self.wants_space = not (len(text) == 1 and text in "<({[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return " " if has_space else ""

    def value(self) -> str:
        has_space = self.wants_space or not self.after_punctuation
        self.wants_space, self.after_punctuation = True, False
        return " " if has_space else ""
