"""The Python names of an op's parts, and its properties seen as attributes."""

from __future__ import annotations

from pyopt.define import Op as OpClass
from pyopt.ir.classes import RESERVED_NAMES
from pyopt.tablegen.ods.description import Attribute, Constraint, Op, Predicate, Property, Slot
from pyopt.tablegen.python.text import identifier, snake_case

_RESERVED = {*RESERVED_NAMES, *dir(OpClass), "define", "frozenset", "self", "support"}
# What the interfaces `Symbol`, `Function` and `Call` add.
_RESERVED |= {"symbol", "visibility", "argument_types", "result_types", "argument_attrs", "resolve"}
_RESERVED |= {"result_attrs", "function_body", "is_declaration", "call_target", "call_arguments"}
_RESERVED.remove("result")

_PROPERTY_STORAGE = {"bool": "BoolAttr", "string": "StringAttr", "unit": "UnitAttr"}


class Fields:
    """Every part has a name here: an unnamed one is called after its position."""

    def __init__(self, op: Op) -> None:
        self.arguments = [
            _as_attribute(each) if isinstance(each, Property) else each for each in op.arguments
        ]
        self.operands = op.operands
        self.attributes = [each for each in self.arguments if isinstance(each, Attribute)]
        self.results = list(op.results)
        self.values = self.operands + self.results
        self._names: dict[int, str] = {}
        self.by_name: dict[str, Slot | Attribute] = {}
        for noun, parts in (
            ("input", self.arguments),
            ("result", op.results),
            ("body", op.regions),
            ("successor", op.successors),
        ):
            for index, part in enumerate(parts):
                self._name(part, noun + (str(index) if len(parts) > 1 else ""))
        for noun, slots in (("operand", self.operands), ("result", self.results)):
            self.by_name |= {f"{noun}#{index}": slot for index, slot in enumerate(slots)}

    def _name(self, part: Slot | Attribute, fallback: str) -> None:
        taken = {*_RESERVED, *self._names.values()}
        if len(self.results) != 1 or part is not self.results[0] or part.arity != "single":
            taken.add("result")  # generic code takes that to be the only result
        self._names[id(part)] = identifier(snake_case(part.name) or fallback, taken)
        if part.name:
            self.by_name[part.name] = part

    def name(self, part: Slot | Attribute) -> str:
        return self._names[id(part)]


def _integer_width(cpp_class: str) -> str:
    return "".join([c for c in cpp_class if c.isdecimal()]) or "32"


def _as_attribute(declared: Property) -> Attribute:
    """The attribute that stands for a property in the generic form, or any if that is not known."""
    given, element = declared.constraint, declared.element
    constraint = Constraint(given.summary, Predicate("true"))
    if declared.kind == "integer":
        constraint.cpp_class = "IntegerAttr"
        constraint.fixed_type = f"i{_integer_width(given.cpp_class)}"
    elif declared.kind == "integer_array" and element:
        constraint.cpp_class = f"DenseI{_integer_width(element.constraint.cpp_class)}ArrayAttr"
    elif declared.kind == "enum":
        constraint.enum = given.enum
    else:
        constraint.cpp_class = _PROPERTY_STORAGE.get(declared.kind, "")
    return Attribute(declared.name, constraint, declared.kind == "optional", declared.default)


def has_cpp_syntax(declared: Property) -> bool:
    return declared.kind not in (*_PROPERTY_STORAGE, "integer", "integer_array", "enum")
