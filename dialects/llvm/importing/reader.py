"""Reads types, keywords, operands and metadata from the tokens of one line."""

from __future__ import annotations

from pyopt.dialects import llvm
from pyopt.dialects.llvm.importing.listing import Listing, text_of
from pyopt.hints import Any, Callable, TypeAlias, TypeVar
from pyopt.ir import BF16, F16, F32, F64, FloatType, IntegerType, Type, VectorType

T = TypeVar("T")

Keywords: TypeAlias = "dict[str, list[str]]"
"""Flags and attributes in their order, each with the tokens of its argument."""

_NAMED_TYPES: dict[str, Type] = {
    "void": llvm.VOID,
    "half": F16,
    "bfloat": BF16,
    "float": F32,
    "double": F64,
    "x86_fp80": FloatType("f80"),
    "fp128": FloatType("f128"),
    "ppc_fp128": llvm.PPCFP128Type(),
    "x86_amx": llvm.X86AMXType(),
    "token": llvm.TOKEN,
    "label": llvm.LabelType(),
    "metadata": llvm.MetadataType(),
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_LITERALS = ("true", "false", "null", "none", "undef", "poison", "zeroinitializer")
_WRAPPERS = ("dso_local_equivalent", "no_cfi")
_EXPRESSIONS = """
    add sub xor trunc ptrtoint ptrtoaddr inttoptr bitcast addrspacecast getelementptr
    extractelement insertelement shufflevector splat blockaddress ptrauth
""".split()  # noqa: SIM905
_VALUE_WORDS = {*_LITERALS, *_WRAPPERS, *_EXPRESSIONS}
_TAKE_A_TOKEN = ("align", "cc", "section", "partition", "gc", "code_model")


class Operand:
    """A typed value. `word` is its first token, and `parts` are the constants inside it."""

    def __init__(self, type: Type, tokens: list[str], parts: list[Operand]) -> None:
        self.type = type
        self.tokens = tokens
        self.word = tokens[0]
        self.parts = parts

    @property
    def is_local(self) -> bool:
        return self.word[0] == "%"

    @property
    def is_aggregate(self) -> bool:
        return self.word in _CLOSERS

    @property
    def is_number(self) -> bool:
        return self.word[0] in "-0123456789" or self.word in ("true", "false")

    @property
    def integer(self) -> int:
        return int(self.word == "true") if self.word[0] in "tf" else int(self.word)


class Node:
    """`!{items}`, or `!Kind(fields)`. Strings and keywords in it are `str`, and null is None."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.kind = ""
        self.is_distinct = False
        self.items: list[Any] = []
        self.fields: dict[str, Any] = {}


class Scope:
    """What the lines of a module refer to by name. Equal operands are one object."""

    def __init__(self, listing: Listing, has_literal_structs: bool) -> None:
        self.listing = listing
        self.has_literal_structs = has_literal_structs
        self.types = dict(_NAMED_TYPES)
        self.operands: dict[tuple[object, ...], Operand] = {}
        self.nodes = {name: Node(name) for name in listing.entities if name[0] == "!"}
        for name, node in self.nodes.items():
            Reader(listing.entities[name], self).fill(node)


class Reader:
    def __init__(self, tokens: list[str], scope: Scope) -> None:
        self.tokens = [*tokens, "\n"]
        self.scope = scope
        self.position = 0

    @property
    def next(self) -> str:
        return self.tokens[self.position]

    @property
    def is_at_end(self) -> bool:
        return self.next == "\n"

    def take(self) -> str:
        self.position += 1
        return self.tokens[self.position - 1]

    def accept(self, *tokens: str) -> bool:
        is_next = self.tokens[self.position] in tokens
        self.position += is_next
        return is_next

    def listed(self, read: Callable[[], T]) -> list[T]:
        """The items between the bracket that is next and its partner."""
        closer, items = _CLOSERS[self.take()], []
        while not self.accept(closer):
            items.append(read())
            self.accept(",")
        return items

    def _parenthesized(self) -> list[str]:
        start, depth = self.position, 0
        while depth or self.position == start:
            depth += {"(": 1, ")": -1}.get(self.take(), 0)
        return self.tokens[start + 1 : self.position - 1]

    # Keywords

    def keywords(self, *stops: str) -> Keywords:
        """Those up to a type, a name, a bracket or one of `stops`, attribute groups included."""
        found: Keywords = {}
        while (self.next[0].isalpha() or self.next[0] in '"#') and not self.is_at_type:
            if self.next in stops or self.next.startswith('c"'):
                break
            word = self.take()
            if word[0] == "#":
                found |= Reader(self.scope.listing.entities[word][1:], self.scope).keywords()
            elif self.accept("=") or (word in _TAKE_A_TOKEN and self.next != "("):
                found[word] = [self.take()]
            else:
                found[word] = self._parenthesized() if self.next == "(" else []
        return found

    def attributes(self) -> Keywords:
        """The keywords between a parameter's type and its value."""
        return self.keywords(*_VALUE_WORDS) if self.next not in _VALUE_WORDS else {}

    def details(self) -> Keywords:
        """The keywords that end a line, with commas between them or not."""
        found = self.keywords()
        while self.accept(","):
            found |= self.keywords()
        return found

    # Types

    @property
    def is_at_type(self) -> bool:
        word = self.next
        is_integer = word[0] == "i" and word[1:].isdigit()
        return is_integer or word in _NAMED_TYPES or word in ("ptr", "target") or word[0] in "%[{<"

    def type(self) -> Type:
        type = self._plain_type()
        if self.next != "(":
            return type
        inputs = self.listed(lambda: None if self.accept("...") else self.type())
        return llvm.FunctionType(type, tuple(filter(None, inputs)), None in inputs)

    def _plain_type(self) -> Type:
        word = self.next
        if word == "{" or (word == "<" and self.tokens[self.position + 1] == "{"):
            is_packed, fields = self.accept("<"), self.listed(self.type)
            self.position += is_packed
            return llvm.StructType(tuple(fields), is_packed)
        self.take()
        if word in self.scope.types:
            return self.scope.types[word]
        if word == "ptr":
            return llvm.PointerType(int(*self._parenthesized()) if self.accept("addrspace") else 0)
        if word in "[<":
            is_scalable = self.accept("vscale") and self.accept("x")
            count, _, element, _ = int(self.take()), self.take(), self.type(), self.take()
            if word == "[":
                return llvm.ArrayType(element, count)
            return VectorType([count], element, [is_scalable])
        if word == "target":
            name, *parts = self.listed(lambda: self.type() if self.is_at_type else self.take())
            types = tuple([part for part in parts if isinstance(part, Type)])
            numbers = tuple([int(part) for part in parts if isinstance(part, str)])
            return llvm.TargetExtType(text_of(str(name)), types, numbers)
        type = IntegerType(int(word[1:])) if word[0] == "i" else self._named_struct(word)
        self.scope.types[word] = type
        return type

    def _named_struct(self, word: str) -> Type:
        """Numbered structs have no name of their own, and are told apart by a suffix."""
        definition = Reader(self.scope.listing.entities[word][1:], self.scope)
        name = stem = "" if word[1:].isdigit() else text_of(word)
        if definition.accept("opaque"):
            return llvm.StructType.named(name)
        body = definition.type()
        assert isinstance(body, llvm.StructType)
        if self.scope.has_literal_structs:
            return body
        count = 0
        while not llvm.StructType.named(name).is_opaque:
            count += 1
            name = f"{stem}.{count}"
        llvm.StructType.named(name).set_body(body.fields, body.is_packed)
        return llvm.StructType.named(name)

    # Operands

    def operand(self, type: Type | None = None) -> Operand:
        """A value with its type, or without if that is given. A comma after it is skipped."""
        type = type or self.type()
        start, word = self.position, self.next
        parts: list[Operand] = []
        if word in _CLOSERS:
            is_packed = isinstance(type, llvm.StructType) and self.accept("<")
            parts = self.listed(self.operand)
            self.position += is_packed
        elif self.take() in _WRAPPERS:
            parts = [self.operand(type)]
        elif word == "blockaddress":
            self._parenthesized()
        elif word in _EXPRESSIONS:
            self.expression_flags()
            parts = [part for part in self.listed(self._expression_part) if part]
        tokens = self.tokens[start : self.position]
        tokens = tokens[:-1] if tokens[-1] == "," else tokens
        self.accept(",")
        return self.scope.operands.setdefault((type, *tokens), Operand(type, tokens, parts))

    def expression_flags(self) -> Keywords:
        flags: Keywords = {}
        while self.next != "(":
            word = self.take()
            flags[word] = self._parenthesized() if word == "inrange" else []
        return flags

    def _expression_part(self) -> Operand | None:
        self.accept("to")
        type = self.type()
        return None if self.next in ",)" else self.operand(type)

    # Metadata

    def metadata(self) -> Any:
        word = self.next
        if word in self.scope.nodes:
            return self.scope.nodes[self.take()]
        if word.endswith('"'):
            return text_of(self.take())
        if word[0] == "!":
            return self.fill(Node())
        if self.is_at_type:
            return self.operand()
        words = [self.take()]
        while self.accept("|"):
            words.append(self.take())
        if word.lstrip("-").isdigit():
            return int(word)
        return {"null": None, "true": True, "false": False}.get(word, "|".join(words))

    def fill(self, node: Node) -> Node:
        def read_part() -> None:
            if self.tokens[self.position + 1] == ":":
                key, _ = self.take(), self.take()
                is_list = self.next == "{"  # the operands of a GenericDINode
                node.fields[key] = self.listed(self.metadata) if is_list else self.metadata()
            else:
                node.items.append(self.metadata())

        node.is_distinct = self.accept("distinct")
        node.kind = self.take()[1:]
        self.listed(read_part)
        return node
