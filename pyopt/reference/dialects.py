"""Writes the reference page of a dialect, in Markdown, from its classes."""

from __future__ import annotations

import inspect
import sys

from pyopt.define import Op
from pyopt.define.enums import Enum
from pyopt.hints import Any
from pyopt.ir import Dialect, effects, traits
from pyopt.ir.constraints import Derived, Same
from pyopt.ir.definition import OpDefinition
from pyopt.ir.fields import (
    GROUPS,
    MANY,
    OPTIONAL,
    AttributeField,
    Field,
    OperandField,
    RegionField,
    ValueField,
)
from pyopt.ir.layout import Layout
from pyopt.reference.markdown import cell, code, escaped, table
from pyopt.syntax import printers

_ARITIES = {OPTIONAL: "optional ", MANY: "variadic ", GROUPS: "grouped "}
_EFFECTS = ("READ", "WRITE", "ALLOCATE", "FREE")


def dialect_page(dialect: Dialect) -> str:
    ops = [dialect.ops[name] for name in sorted(dialect.ops)]
    sections = {
        "Ops": [paragraph for definition in ops for paragraph in _op(definition)],
        "Types": _terms("!", dialect.name, dialect.types),
        "Attributes": _terms("#", dialect.name, dialect.attributes),
    }
    home = dialect.package or (ops[0].op_class.__module__ if ops else "")
    paragraphs = [f"# The {code(dialect.name)} dialect", _prose(sys.modules.get(home))]
    for title, section in sections.items():
        paragraphs += [f"## {title}", *section] if section else []
    return "\n\n".join(filter(None, paragraphs)) + "\n"


def _op(definition: OpDefinition) -> list[str]:
    cls, layout = definition.op_class, definition.layout
    package = sys.modules.get(definition.dialect.package if definition.dialect else "")
    is_hidden = package is not None and getattr(package, cls.__name__, None) is not cls
    spelling = f'op_class("{definition.name}")' if is_hidden else cls.__name__
    facts = [f"Class {code(spelling)}."]
    names = [name for name, bit in vars(traits).items() if name.isupper() and type(bit) is int]
    held = [name for name in names if not getattr(traits, name) & ~definition.traits]
    if "PURE" in held:
        held = [name for name in held if name not in ("NO_EFFECTS", "SPECULATABLE")]
    interfaces = [b.__name__ for b in cls.__mro__ if b.__module__.startswith("pyopt.interfaces.")]
    for label, items in (
        ("Traits", held),
        ("Interfaces", interfaces),
        ("Parent", definition.parents),
        ("Implicit terminator", [definition.implicit_terminator]),
    ):
        facts += [f"{label}: {', '.join(map(code, items))}."] if any(items) else []
    if not definition.syntax:
        has_printer = printers.for_definition(definition) is not None
        facts.append(
            "Its syntax is handwritten." if has_printer else "It has only the generic form."
        )
    described = [base for base in cls.__mro__[: cls.__mro__.index(Op)] if base.__doc__]
    rows = [
        (code(field.name), _kind(field), cell(_demands(field, layout)))
        for field in layout.fields.values()
    ]
    return [
        f"### {code(definition.name)}",
        _prose(described[0]) if described else "",
        _syntax(definition.name, definition.syntax),
        table(("Field", "Kind", "Constraint"), rows),
        " ".join(facts),
    ]


def _kind(field: Field) -> str:
    if isinstance(field, AttributeField):
        noun = "flag" if field.is_flag else "attribute"
        noun += "" if field.mlir_name == field.name else f" {code(field.mlir_name)}"
        return noun if field.is_flag else _ARITIES.get(field.arity, "") + noun
    if isinstance(field, ValueField):
        noun = "operand" if isinstance(field, OperandField) else "result"
    else:
        noun = "region" if isinstance(field, RegionField) else "successor"
    return _ARITIES.get(field.arity, "") + noun


def _demands(field: Field, layout: Layout) -> str:
    if isinstance(field, AttributeField):
        default = "" if field.default is None else f"; by default {code(str(field.default))}"
        return "" if field.is_flag else field.constraint.summary + default
    if isinstance(field, RegionField):
        low, high = field.min_blocks, field.max_blocks
        bound = "" if low == high else "at least " if high < 0 else "at most "
        count = max(low, high)
        return f"{bound}{count} block{'s' * (count != 1)}" if count else ""
    if not isinstance(field, ValueField):
        return ""
    demands, rule = [field.constraint.summary], field.rule
    if isinstance(rule, Same) and (first := layout.same_groups[rule][0]) is not field:
        demands = [f"the type of {code(first.name)}"]
    elif isinstance(rule, Derived):
        demands.append(rule.summary)
    touched = [code(name) for name in _EFFECTS if field.effects & getattr(effects, name)]
    return "; ".join(demands + touched)


def _terms(sigil: str, dialect: str, parsers: dict[str, Any]) -> list[str]:
    paragraphs = []
    for mnemonic in sorted(parsers):
        name = f"{sigil}{dialect}.{mnemonic}"
        cls: Any = getattr(parsers[mnemonic], "__self__", None)
        paragraphs.append(f"### {code(name)}")
        if not hasattr(cls, "parameters"):  # it is read by a function
            continue
        rows = [(code(key), _values(cls, key)) for key in cls.parameters]
        paragraphs += [
            _prose(cls),
            _syntax(name, cls.syntax),
            table(("Parameter", "Values"), rows),
        ]
    return paragraphs


def _values(cls: Any, parameter: str) -> str:
    codec = cls.parameters[parameter].codec
    if isinstance(codec, Enum):
        return cell(", ".join(map(code, codec.cases)))
    hints = [inspect.get_annotations(base).get(parameter) for base in cls.__mro__]
    hint = next(filter(None, hints), "")
    return cell(code(hint.__name__ if type(hint) is type else str(hint))) if hint else ""


# Markdown


def _prose(owner: object) -> str:
    text = inspect.cleandoc(getattr(owner, "__doc__", None) or "") if owner else ""
    pieces = text.split("```")
    for index in range(0, len(pieces), 2):  # the others are fenced code
        paragraphs = pieces[index].split("\n\n")
        pieces[index] = "\n\n".join([p if p.startswith("    ") else escaped(p) for p in paragraphs])
    return "```".join(pieces)


def _syntax(name: str, syntax: str) -> str:
    line = " ".join(syntax.replace("`\n`", "`\\n`").split())
    return f"```\n{name} {line}\n```" if line else ""
