"""Writes predicates as Python conditions."""

from __future__ import annotations

from pyopt.hints import Callable
from pyopt.ir.floats import FORMATS
from pyopt.tablegen.ods.description import Predicate
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.text import call, quoted, tuple_of

_NAMED_TYPES = ("i1", "i8", "i16", "i32", "i64", "index", "f16", "bf16", "f32", "f64", "none")

# The classes of `pyopt.ir`, by their names in C++.
CLASSES = {
    name: name
    for name in """
        IntegerType IndexType FloatType ComplexType TupleType FunctionType ShapedType VectorType
        UnrankedTensorType BaseMemRefType MemRefType UnrankedMemRefType AffineMapAttr ArrayAttr
        DenseArrayAttr DenseElementsAttr DictionaryAttr ElementsAttr FloatAttr IntegerAttr
        IntegerSetAttr StridedLayoutAttr StringAttr SymbolRefAttr TypeAttr UnitAttr
    """.split()  # noqa: SIM905
} | {
    "TensorType": "BaseTensorType",
    "RankedTensorType": "TensorType",
    "LocationAttr": "Location",
    "DenseIntOrFPElementsAttr": "DenseElementsAttr",
}
DENSE_ARRAYS = {
    f"Dense{name}ArrayAttr": "i1" if name == "Bool" else name.lower()
    for name in ("Bool", "I8", "I16", "I32", "I64", "F32", "F64")
}
_SINGLE_TYPES = {"NoneType": "none", "BFloat16Type": "bf16", "FloatTF32Type": "tf32"}

# Conditions on the subject `{0}`. Other names in braces are imported: `{ir.X}`, `{support.x}`.
_INSTANCE_TESTS = {
    "BoolAttr": "isinstance({0}, {ir.IntegerAttr}) and {0}.type is {ir.I1}",
    "FlatSymbolRefAttr": "isinstance({0}, {ir.SymbolRefAttr}) and not {0}.nested",
    "DenseIntElementsAttr": "isinstance({0}, {ir.DenseElementsAttr}) and "
    "isinstance({0}.type.element_type, {ir.IntegerType} | {ir.IndexType})",
    "DenseFPElementsAttr": "isinstance({0}, {ir.DenseElementsAttr}) and "
    "isinstance({0}.type.element_type, {ir.FloatType})",
    "TypedAttr": "({0}.type is not None or isinstance({0}, {ir.StringAttr}))",
    "MemRefLayoutAttrInterface": "{0}.is_memref_layout()",
    "MemRefElementTypeInterface": "{0}.is_memref_element()",
    "VectorElementTypeInterface": "{0}.is_vector_element()",
}
_TESTS = {
    "signless": '{support.is_integer}({0}, "")',
    "signed": '{support.is_integer}({0}, "s")',
    "unsigned": '{support.is_integer}({0}, "u")',
    "static_shape": "{support.is_static}({0})",
    "strided": "isinstance({0}, {ir.MemRefType}) and {0}.strides_and_offset() is not None",
    "value_semantics": "{support.has_value_semantics}({0})",
    "scalable": "any({support.scalable_dims}({0}))",
    "all_scalable": "set({support.scalable_dims}({0})) == {{True}}",
    "only_last_scalable": "{support.scalable_dims}({0}) == (False,) * ({0}.rank - 1) + (True,)",
    "absent": "{0} is None",
    "unused": "not {0}.is_used",
    "one_use": "{0}.has_one_use",
    "power_of_two": "{0} > 0 and {0}.bit_count() == 1",
    "sorted": "{support.is_sorted}({support.items}({0}))",
    "strictly_sorted": "{support.is_sorted}({support.items}({0}), strictly=True)",
}
_COMPARISONS = {"at_least": "{} >= {}", "at_most": "{} <= {}", "within_mask": "not {} & ~{}"}
# For each part of a type: how to get it, and the condition under which there is one.
_PARTS = {
    "width": ("{0}.width", ""),
    "rank": ("{0}.rank", "{support.is_ranked}({0})"),
    "shape": ("{0}.shape", "{support.is_ranked}({0})"),
    "element_count": ("{0}.num_elements", "{support.is_static}({0})"),
    "element_type": ("{0}.element_type", ""),
    "type": ("{support.type_of}({0})", ""),
    "value": ("{0}.value", "isinstance({0}, {ir.IntegerAttr} | {ir.TypeAttr})"),
}
_OPPOSITES = {"is": "is not", "==": "!=", ">=": "<", "<=": ">"}
_RANKED = ("RankedTensorType", "MemRefType", "VectorType")
_ASPECTS = {
    "same_element_type": "element_type",
    "same_element_count": "num_elements",
    "same_rank": "rank",
    "same_shape": "shape",
    "same_type_ids": "__class__",
}


class _Importer:
    """Lets a format string import the names that it mentions."""

    def __init__(self, use: Callable[[str], str]) -> None:
        self._use = use

    def __getattr__(self, name: str) -> str:
        return self._use(name)


def conjuncts(predicate: Predicate) -> list[Predicate]:
    if predicate.kind in ("and", "true"):
        return list(predicate.children)
    return [predicate]


def term_class(module: Module, spelling: str) -> str:
    """The class of a TypeDef or AttrDef, which is written first if it has not been."""
    if spelling in module.classes and spelling not in module.started:
        from pyopt.tablegen.python.terms import write_term

        write_term(module, module.terms[spelling])
    return module.class_of(spelling)


def type_expression(module: Module, spelling: str) -> str:
    """The type that is written `spelling` in the IR."""
    if spelling in _NAMED_TYPES:
        return module.ir(spelling.upper())
    if spelling in module.terms:
        return call(term_class(module, spelling))
    if spelling in FORMATS:
        return call(module.ir("FloatType"), quoted(spelling))
    sign, _, width = spelling.partition("i")
    if sign in ("", "s", "u") and width.isdecimal():
        return call(module.ir("IntegerType"), str(int(width)), sign and quoted(sign))
    return module.constant(spelling, call(module.support("parse_type"), quoted(spelling)))


class Conditions:
    """Writes the predicates on types (`sigil` is "!") or attributes ("#"), or on an op.

    A part in C++ is taken to say whatever lets the whole hold, and is listed as unchecked.
    `subjects` gives the expression for each value or attribute of an op.
    """

    def __init__(
        self, module: Module, sigil: str, subjects: Callable[[str], str] | None = None
    ) -> None:
        self.module = module
        self.sigil = sigil
        self.subjects = subjects
        self.known: set[str] = set()  # the C++ classes that the subject has been found to have
        self.is_negated = False
        self.depth = 0

    def _inner(self, sigil: str) -> Conditions:
        inner = Conditions(self.module, sigil, self.subjects)
        inner.is_negated, inner.depth = self.is_negated, self.depth + 1
        return inner

    def _fill(self, template: str, subject: str) -> str:
        module = self.module
        return template.format(subject, ir=_Importer(module.ir), support=_Importer(module.support))

    def all_of(self, predicates: list[Predicate], subject: str) -> str:
        known, tests = set(self.known), []
        for predicate in predicates:
            tests.append(self.test(predicate, subject))
            self.known |= set(predicate.names) if predicate.kind == "isa" else set()
        self.known = known
        return _join(" and ", tests, "True", "False")

    def test(self, predicate: Predicate, subject: str) -> str:
        """An expression that needs no brackets beside `and`."""
        kind, numbers = predicate.kind, predicate.numbers
        if kind in ("and", "true"):
            return self.all_of(conjuncts(predicate), subject)
        if kind == "or":
            return self._any_of(predicate.children, subject)
        if kind == "not":
            self.is_negated = not self.is_negated
            test = self.test(predicate.children[0], subject)
            self.is_negated = not self.is_negated
            return negated(test)
        if kind in _TESTS:
            if predicate.names and self.subjects:
                subject = self.subjects(predicate.names[0])
            return self._fill(_TESTS[kind], subject)
        if kind in _COMPARISONS:
            return _COMPARISONS[kind].format(subject, numbers[0])
        if kind in _PARTS:
            return self._part(predicate, subject)
        if kind in ("size", "each", "each_leaf", "item"):
            return self._of_sequence(predicate, subject)
        if kind in ("isa", "implements"):
            return self._instance(predicate.names[0], subject)
        if kind == "defined_as" and self.sigil + predicate.names[0] in self.module.terms:
            cls = term_class(self.module, self.sigil + predicate.names[0])
            return f"isinstance({subject}, {cls})"
        if kind == "spelled":
            return f"{subject} is {type_expression(self.module, predicate.names[0])}"
        if kind == "one_of" and len(numbers) == 1:
            return f"{subject} == {numbers[0]}"
        if kind in ("one_of", "equals"):
            return f"{subject} {'in' if kind == 'one_of' else '=='} {tuple_of(map(str, numbers))}"
        if self.subjects and kind not in ("cpp", "constant"):
            return self._of_op(predicate, [self.subjects(name) for name in predicate.names])
        return self._unchecked(predicate.names[0] if predicate.names else kind)

    def _unchecked(self, code: str) -> str:
        self.module.unchecked.append(code)
        return str(not self.is_negated)

    def _any_of(self, choices: tuple[Predicate, ...], subject: str) -> str:
        spelled = [choice.names[0] for choice in choices if choice.kind == "spelled"]
        tests = [self.test(c, subject) for c in choices if c.kind != "spelled" or len(spelled) < 2]
        if len(spelled) > 1:
            types = [type_expression(self.module, each) for each in dict.fromkeys(spelled)]
            tests.insert(0, f"{subject} in {tuple_of(types)}")
        return _join(" or ", tests, "False", "True")

    def _instance(self, name: str, subject: str) -> str:
        module = self.module
        if name in self.known:
            return "True"
        if name in CLASSES:
            return f"isinstance({subject}, {module.ir(CLASSES[name])})"
        if name in _INSTANCE_TESTS:
            return self._fill(_INSTANCE_TESTS[name], subject)
        if name in DENSE_ARRAYS:
            element = type_expression(module, DENSE_ARRAYS[name])
            is_array = self._instance("DenseArrayAttr", subject)
            return f"{is_array} and {subject}.element_type is {element}"
        spelling = _SINGLE_TYPES.get(name, "f" + name.removeprefix("Float").removesuffix("Type"))
        if spelling in FORMATS or spelling == "none":
            return f"{subject} is {type_expression(module, spelling)}"
        implementers = [
            term_class(module, key)
            for key, term in module.terms.items()
            if key in module.classes and any(trait.name == name for trait in term.traits)
        ]
        if implementers:
            return f"isinstance({subject}, {' | '.join(implementers)})"
        if "::" in name and not self.is_negated:
            module.unchecked.append(f"isa<{name}>")
            return call(module.support("is_from_dialect"), subject)
        return self._unchecked(f"isa<{name}>")

    def _part(self, predicate: Predicate, subject: str) -> str:
        kind, known = predicate.kind, self.known
        part, guard = _PARTS[kind]
        if kind == "element_type" and "ComplexType" in known:
            part = "{0}.part_type"
        if known & {*(_RANKED if kind in ("rank", "shape") else ()), "IntegerAttr", "TypeAttr"}:
            guard = ""
        test = self._inner("!").test(predicate.children[0], self._fill(part, subject))
        return _join(" and ", [self._fill(guard, subject) or "True", test], "True", "False")

    def _of_sequence(self, predicate: Predicate, subject: str) -> str:
        getter = self.module.support("leaves" if predicate.kind == "each_leaf" else "items")
        items = subject if subject.endswith(".shape") else call(getter, subject)
        inner, child = self._inner(self.sigil), predicate.children[0]
        if predicate.kind == "size":
            return inner.test(child, f"len({items})")
        if predicate.kind == "item":
            index = predicate.numbers[0]
            length = index + 1 if index >= 0 else -index
            return f"len({items}) >= {length} and {inner.test(child, f'{items}[{index}]')}"
        return self._for_each(inner, child, items)

    def _for_each(self, inner: Conditions, predicate: Predicate, items: str) -> str:
        item = f"item{self.depth or ''}"
        test = inner.test(predicate, item)
        return test if test == "True" else f"all({test} for {item} in {items})"

    def _of_op(self, predicate: Predicate, subjects: list[str]) -> str:
        kind, support = predicate.kind, self.module.support
        types = call(support("types_of"), *subjects)
        if kind == "type_of":
            return self._for_each(self._inner("!"), predicate.children[0], types)
        if kind == "same_type":
            return f"len(set({types})) <= 1"
        if kind == "broadcastable":
            return call(support("are_broadcastable"), types)
        if kind == "holds_elements":
            return call(support("holds_elements"), *subjects)
        if kind in _ASPECTS:
            return call(support("alike"), quoted(_ASPECTS[kind]), *subjects)
        return self._unchecked(kind)


class _Bracketed(str):
    """An expression that is all inside one pair of brackets."""


def negated(test: str) -> str:
    if test in ("True", "False"):
        return str(test == "False")
    if " and " in test and not isinstance(test, _Bracketed):
        return f"not ({test})"
    words = test.split(" ")
    if len(words) == 3 and words[1] in _OPPOSITES and "(" not in words[0]:
        return f"{words[0]} {_OPPOSITES[words[1]]} {words[2]}"
    return words[1] if len(words) == 2 and words[0] == "not" else f"not {test}"


def _join(connective: str, tests: list[str], neutral: str, decisive: str) -> str:
    if decisive in tests:
        return decisive
    tests = [test for test in dict.fromkeys(tests) if test != neutral]
    if len(tests) < 2:
        return tests[0] if tests else neutral
    text = connective.join(tests)
    return _Bracketed(f"({text})") if connective == " or " else text
