"""Recognises the few idioms of embedded C++ whose meaning is plain."""

from __future__ import annotations

from pyopt.tablegen.language import Record, Records

_BUILDER_TYPES = {"IndexType": "index", "NoneType": "none", "BF16Type": "bf16"}
_USE_TESTS = {"hasOneUse()": "one_use", "use_empty()": "unused"}


def between(text: str, prefix: str, suffix: str) -> str | None:
    if text.startswith(prefix) and text.endswith(suffix):
        return text[len(prefix) : len(text) - len(suffix)]
    return None


def normalize(code: str) -> str:
    """The code without blanks and without the namespaces of LLVM and MLIR."""
    code = "".join(code.split())
    for namespace in ("::mlir::", "mlir::", "::llvm::", "llvm::"):
        code = code.replace(namespace, "")
    return code.removeprefix("::")


def tested_class(code: str) -> str | None:
    """The class `C` if the code is just `isa<C>($_self)`."""
    code = normalize(code)
    name = between(code, "isa<", ">($_self)") or between(code, "$_self.isa<", ">()")
    return name if name and name.replace("::", "_").isidentifier() else None


def value_test(code: str) -> tuple[str, tuple[str, ...]] | None:
    """The kind and names of the predicate, if the code is a plain test of a pattern's values."""
    code = normalize(code)
    subject, _, method = code.partition(".")
    position = subject.removeprefix("$")
    if method in _USE_TESTS and (position.isdecimal() or subject == "$_self"):
        return _USE_TESTS[method], (position,) if position.isdecimal() else ()
    sides = tuple([between(side, "$", ".getType()") or "" for side in code.split("==")])
    return ("same_type", sides) if len(sides) == 2 and all(map(str.isdecimal, sides)) else None


def op_class(op: Record) -> str:
    """The class of `def Toy_AddOp` is AddOp."""
    prefix, _, rest = op.name.partition("_")
    return rest if prefix and rest else op.name


def op_name(op: Record) -> str:
    dialect = op.record("opDialect").string("name")
    return f"{dialect}.{op.string('opName')}" if dialect else op.string("opName")


def definition_name(definition: Record) -> str:
    mnemonic = definition.string("mnemonic")
    if not mnemonic:
        return definition.string("typeName") or definition.string("attrName")
    return f"{definition.record('dialect').string('name')}.{mnemonic}"


def default_dialect(op: Record) -> str | None:
    """The literal that the op's `getDefaultDialect` returns."""
    code = op.string("extraClassDeclaration") + op.string("extraClassDefinition")
    body = code.rpartition("getDefaultDialect")[2] if "getDefaultDialect" in code else ""
    return between(normalize(body.partition(";")[0]), '(){return"', '"')


class Classes:
    """Finds the op, type, attribute or enum that a C++ class name stands for."""

    def __init__(self, records: Records) -> None:
        self._by_name: dict[str, list[tuple[str, Record]]] = {}
        for record in records.defs.values():
            if record.is_a("Op"):
                self._add(f"{record.string('cppNamespace')}::{op_class(record)}", record)
            elif record.is_a("AttrOrTypeDef") or record.is_a("EnumInfo"):
                self._add(record.string("cppType"), record)
                enum = record.get("enum")
                if isinstance(enum, Record) and enum.is_anonymous:
                    self._add(enum.string("cppType"), enum)

    def _add(self, qualified: str, record: Record) -> None:
        entry = "::" + normalize(qualified), record
        self._by_name.setdefault(qualified.rpartition("::")[2], []).append(entry)

    def find(self, name: str, base: str, namespace: str = "") -> Record | None:
        """The record of class `base` that `name` means in code written inside `namespace`."""
        scopes = [] if name.strip().startswith("::") else normalize(namespace).split("::")
        name = normalize(name)
        candidates = self._by_name.get(name.rpartition("::")[2], [])
        for depth in range(len(scopes), -1, -1):
            wanted = "::".join(["", *scopes[:depth], name])
            for qualified, record in candidates:
                if qualified == wanted and record.is_a(base):
                    return record
        return None

    def built_type(self, builder: str, namespace: str) -> str | None:
        """The IR spelling of the type that a `builderCall` makes, if that is plain."""
        if spelled := between(builder, "`", "`"):
            return spelled
        code = normalize(builder)
        getter = between(code, "$_builder.get", "()") or ""
        name = between(getter, "Type<", ">") or between(code, "", "::get($_builder.getContext())")
        if name and (definition := self.find(name, "TypeDef", namespace)):
            return None if definition.dag("parameters").names else "!" + definition_name(definition)
        name = name or getter
        if name[:1] in ("I", "F") and name[1:].removesuffix("Type").isdigit():
            return name.removesuffix("Type").lower()
        width = between(code, "$_builder.getIntegerType(", ")")
        return f"i{width}" if width and width.isdigit() else _BUILDER_TYPES.get(name)
