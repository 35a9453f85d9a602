"""Writes ops."""

from __future__ import annotations

from pyopt.ir.dialect import is_built_in
from pyopt.syntax.format.reader import DIRECTIVE, VARIABLE, FormatError, Node
from pyopt.tablegen.ods.description import Attribute, Effect, Op, Slot
from pyopt.tablegen.python import formats, idioms
from pyopt.tablegen.python.constraints import annotation, attribute_constraint
from pyopt.tablegen.python.fields import Fields, has_cpp_syntax
from pyopt.tablegen.python.module import Module
from pyopt.tablegen.python.predicates import Conditions, negated
from pyopt.tablegen.python.relations import Relations
from pyopt.tablegen.python.text import (
    call,
    comment,
    docstring,
    indented,
    paragraphs,
    quoted,
    snake_case,
    tuple_of,
)

_TRAITS = {
    "AlwaysSpeculatable": "SPECULATABLE",
    "RecursivelySpeculatable": "RECURSIVELY_SPECULATABLE",
    "RecursiveMemoryEffects": "RECURSIVE_EFFECTS",
    "Commutative": "COMMUTATIVE",
    "Idempotent": "IDEMPOTENT",
    "Involution": "INVOLUTION",
    "CastOpInterface": "CAST",
    "ConstantLike": "CONSTANT",
    "Elementwise": "ELEMENTWISE",
    "SameOperandsAndResultShape": "SAME_SHAPE",
    "Terminator": "TERMINATOR",
    "ReturnLike": "RETURN_LIKE",
    "NoTerminator": "NO_TERMINATOR",
    "SingleBlock": "SINGLE_BLOCK",
    "NoRegionArguments": "NO_REGION_ARGUMENTS",
    "HasOnlyGraphRegion": "GRAPH_REGIONS",
    "IsolatedFromAbove": "ISOLATED",
    "SymbolTable": "SYMBOL_TABLE",
    "AffineScope": "AFFINE_SCOPE",
    "AutomaticAllocationScope": "ALLOCATION_SCOPE",
}
_FAMILIES = (  # in `pyopt.tablegen.traits`
    "SameOperandsAndResultType",
    "SameOperandsElementType",
    "SameOperandsAndResultElementType",
    "SameOperandsShape",
    "SameOperandsAndResultRank",
    "ResultsAreFloatLike",
    "ResultsBroadcastableShape",
)
# The other traits that need no C++ to be honoured, or ask for nothing.
_UNDERSTOOD = (
    *("AttrSizedOperandSegments", "AttrSizedResultSegments", "FirstAttrDerivedResultType"),
    *("HasParent", "SameTypeOperands", "SameVariadicOperandSize", "SameVariadicResultSize"),
    *("SingleBlockImplicitTerminator", "Scalarizable", "Tensorizable", "Vectorizable"),
    *("InferTensorType", "MemRefsNormalizable", *_TRAITS, *_FAMILIES),
)
_HOOKS = {
    "verifier": "verify",
    "region_verifier": "verify_regions",
    "folder": "fold",
    "canonicalizer": "canonicalize",
    "custom_format": "syntax",
}
# For each arity: the function that declares the field, and the Python type that it shows.
_OPERANDS = {
    "single": ("operand", "Value"),
    "optional": ("optional", "Value"),
    "variadic": ("variadic", "Sequence[Value]"),
    "variadic_of_variadic": ("grouped", "Sequence[Sequence[Value]]"),
}
_RESULTS = {
    "single": ("result", "Value"),
    "optional": ("optional_result", "Value"),
    "variadic": ("results", "Sequence[Value]"),
}
_BLOCK_COUNTS = {"one_of": "blocks", "at_least": "min_blocks", "at_most": "max_blocks"}


def write_op(module: Module, op: Op) -> None:
    module.location, module.unchecked = op.location, []
    try:
        _OpWriter(module, op).write()
    except FormatError as error:
        raise module.error(f"in the syntax of '{op.name}': {error}") from None


def infers_results(op: Op, fields: Fields, relations: Relations) -> bool:
    """Whether an op can be constructed without being told its result types."""
    if _first_attribute_type(op, fields) or op.trait("SameOperandsAndResultType"):
        return True
    return not relations.unknown({fields.name(operand) for operand in fields.operands})


def _first_attribute_type(op: Op, fields: Fields) -> Attribute | None:
    is_derived = op.trait("FirstAttrDerivedResultType") and fields.attributes
    return fields.attributes[0] if is_derived else None


class _OpWriter:
    def __init__(self, module: Module, op: Op) -> None:
        self.module = module
        self.op = op
        self.fields = Fields(op)
        self.relations = Relations(module, op, self.fields)
        self.declared: list[str] = []  # the fields so far, which hide functions of their names
        declared = op.trait("MemoryEffectsOpInterface")
        self.has_known_effects = op.effects is not None and not (
            declared and declared.declared_methods is not None
        )

    def write(self) -> None:
        module, op, name = self.module, self.op, self.module.classes[self.op.name]
        self._leave_declared_gaps()
        members = self._declarations() + self._settings() + self._syntax()
        methods = [self._verifier(), self._effects(), self._constant_value(), self._inference()]
        if module.unchecked:
            self._leave_gap("verify", *module.unchecked)
        body = paragraphs(
            docstring(op.summary, op.description), module.gap_comments(op.name) + members, *methods
        )
        has_code = any(line and not line.startswith("#") for line in body)
        head = call(name, *self._bases(), name=quoted(op.name), traits=self._traits())
        module.add(name, [f"class {head}:", *indented(body if has_code else [*body, "pass"])])

    def _leave_gap(self, hook: str, *details: str) -> None:
        self.module.leave_gap(self.op.name.partition(".")[0], self.op.name, hook, *details)

    def _leave_declared_gaps(self) -> None:
        op = self.op
        for hook in op.hooks:
            if hook in _HOOKS:
                self._leave_gap(_HOOKS[hook])
        if "type_inference" in op.hooks and not infers_results(op, self.fields, self.relations):
            self._leave_gap("infer_types")
        for trait in op.traits:
            if "getAsmResultNames" in (trait.declared_methods or ()):
                self._leave_gap("result_names")
            elif trait.name == "SymbolUserOpInterface":
                self._leave_gap("verify_symbol_uses")
            elif trait.name == "MemoryEffectsOpInterface" and not self.has_known_effects:
                self._leave_gap("effects")
            elif not (trait.is_interface or trait.predicate or trait.name in _UNDERSTOOD):
                self.module.unchecked.append(trait.name)

    # The head of the class

    def _bases(self) -> list[str]:
        module, op, parts = self.module, self.op, self.fields.by_name
        bases = [
            f"{module.use('tablegen', 'traits')}.{trait.name}"
            for trait in reversed(op.traits)  # the last base is verified first
            if trait.name in _FAMILIES and trait not in self.relations.expressed
        ]
        signature, callee = parts.get("function_type"), parts.get("callee")
        if op.trait("FunctionOpInterface") and op.regions and isinstance(signature, Attribute):
            bases.append(module.use("interfaces.functions", "Function"))
        elif op.trait("Symbol"):
            bases.append(module.use("interfaces.symbols", "Symbol"))
        if op.trait("CallOpInterface") and isinstance(callee, Attribute):
            bases.append(module.use("interfaces.functions", "Call"))
        return bases or [module.use("define", "Op")]

    def _traits(self) -> str:
        op = self.op
        names = [_TRAITS[trait.name] for trait in op.traits if trait.name in _TRAITS]
        if "CONSTANT" in names and not self._constant_attribute():
            names.remove("CONSTANT")
        if op.trait("MemoryEffectsOpInterface") and not self.has_known_effects:
            names = [name for name in names if name != "RECURSIVE_EFFECTS"]
        parts = [*self.fields.arguments, *op.results]
        has_effects = op.effects or any(part.effects for part in parts)
        if self.has_known_effects and not has_effects and "RECURSIVE_EFFECTS" not in names:
            names.insert(0, "PURE" if "SPECULATABLE" in names else "NO_EFFECTS")
            names = [name for name in names if name != "SPECULATABLE"]
        return " | ".join([self.module.ir(name) for name in names])

    # Fields

    def _declarations(self) -> list[str]:
        op, fields, rules = self.op, self.fields, self.relations.rules()
        sizes = {operand.segment_attribute for operand in fields.operands}
        lines = [
            self._value(part, _OPERANDS, rules) if isinstance(part, Slot) else self._attribute(part)
            for part in fields.arguments
            if part.name not in sizes
        ]
        lines += [self._region(region) for region in op.regions]
        for block in op.successors:
            is_single = block.arity == "single"
            declaration = ("successor", "Block") if is_single else ("successors", "Sequence[Block]")
            lines.append(self._declare(block, *declaration))
        return lines + [self._value(result, _RESULTS, rules) for result in op.results]

    def _declare(
        self, part: Slot | Attribute, function: str, shown: str, *arguments: str, **options: str
    ) -> str:
        module, name = self.module, self.fields.name(part)
        if part.name not in ("", name) and not function.startswith("successor"):
            options = {"name": quoted(part.name), **options}
        hint = annotation(module, shown)
        hint += " | None" if "optional" in function and not options.get("default") else ""
        if function in self.declared:
            function = f"{module.use('', 'define')}.{function}"
        else:
            function = module.use("define", function)
        self.declared.append(name)
        return f"{name}: {hint} = {call(function, *arguments, **options)}"

    def _value(self, slot: Slot, forms: dict[str, tuple[str, str]], rules: dict[str, str]) -> str:
        if slot.arity not in forms:
            raise self.module.error(f"a result of '{self.op.name}' cannot be a list of lists")
        options = {}
        if not self._has_effects_method():
            options["effects"] = " | ".join(self._effect_kinds(slot.effects))
        if forms is _RESULTS and len(self.op.results) > 1 and not self.op.trait("OpAsmOpInterface"):
            options["hint"] = slot.name and quoted(slot.name)
        sizes = quoted(slot.segment_attribute) if slot.segment_attribute else ""
        rule = rules[self.fields.name(slot)]
        return self._declare(slot, *forms[slot.arity], rule, sizes, **options)

    def _attribute(self, attribute: Attribute) -> str:
        if attribute.constraint.cpp_class == "UnitAttr":
            return self._declare(attribute, "flag", "bool")
        constraint, shown = attribute_constraint(self.module, attribute.constraint, attribute.name)
        default = None
        if attribute.default is not None:
            default = idioms.constant(attribute.default, shown, attribute.constraint.enum)
        is_optional = attribute.is_optional or (attribute.default is not None and default is None)
        function = "optional_attribute" if is_optional else "attribute"
        return self._declare(attribute, function, shown, constraint, default=default or "")

    def _region(self, region: Slot) -> str:
        predicate, options = region.constraint.predicate, {}
        count = predicate.children[0] if predicate.kind == "size" else None
        if count and (region.arity == "single" or count.kind == "one_of"):
            options[_BLOCK_COUNTS[count.kind]] = str(count.numbers[0])
        elif predicate.kind != "true":
            self.module.unchecked.append(region.constraint.summary)
        if region.arity == "single":
            return self._declare(region, "region", "Region", **options)
        return self._declare(region, "regions", "Sequence[Region]", **options)

    def _settings(self) -> list[str]:
        op, lines = self.op, []
        if op.trait("SameVariadicOperandSize") or op.trait("SameVariadicResultSize"):
            lines.append("equal_sizes = True")
        if names := self._ops_named_by("HasParent"):
            lines.append(f"parents = {tuple_of(names)}")
        if names := self._ops_named_by("SingleBlockImplicitTerminator"):
            lines.append(f"implicit_terminator = {names[0]}")
        if op.default_dialect:
            lines.append(f"default_dialect = {quoted(op.default_dialect)}")
        return lines

    def _ops_named_by(self, name: str) -> list[str]:
        trait = self.op.trait(name)
        names = [_op_name(argument) for argument in trait.arguments] if trait else []
        if trait and not all(names):
            self.module.unchecked.append(f"{name}<{', '.join(trait.arguments)}>")
            return []
        return [quoted(each) for each in names]

    # Syntax

    def _syntax(self) -> list[str]:
        op, fields = self.op, self.fields
        if op.assembly_format is None:
            return []
        nodes = formats.read(op.assembly_format)
        everything = formats.walk(nodes)
        directives = [node for node in everything if node.target]
        for node in directives:
            is_list = node.target == "DynamicIndexList" and len(node.children) == 2
            is_standard = is_list and "Delimiter" not in op.assembly_format
            node.target = "index_list" if is_standard else snake_case(node.target)
        missing = {node.target: None for node in directives if node.target != "index_list"}
        syntax = formats.written(nodes, self._rename)
        shown = {node.text for node in everything if node.kind == VARIABLE}
        unknown = self.relations.unknown(self._typed(everything))
        operands = [slot for slot in unknown if any(slot is each for each in fields.operands)]
        needs = [f"{verb}_{name}" for name in missing for verb in ("parse", "print")]
        if needs:
            self._leave_gap("directives", *missing)
        has_cpp_rule = any(
            trait.name.endswith("TypesMatchWith") and trait not in self.relations.expressed
            for trait in op.traits
        )
        has_cpp_types = has_cpp_rule or any(slot.constraint.has_cpp_builder for slot in unknown)
        if (operands and has_cpp_types) or any(
            has_cpp_syntax(each) and each.name in shown for each in op.properties
        ):
            self._leave_gap("syntax")
            return [comment(f"syntax = {quoted(syntax)}")]
        if unknown and not operands and (has_cpp_types or "type_inference" in op.hooks):
            self._leave_gap("infer_types")
            needs.append("infer_types")
        if needs:
            self.module.waiting_formats[op.name] = syntax, needs
            return [comment(f"syntax = {quoted(syntax)}")]
        return [f"syntax = {quoted(syntax)}"]

    def _rename(self, node: Node) -> str | None:
        fields = self.fields
        if node.kind == VARIABLE:
            if node.text not in fields.by_name:
                raise FormatError(f"${node.text} is not a field of the op")
            return f"${fields.name(fields.by_name[node.text])}"
        if node.kind == DIRECTIVE and node.text in ("regions", "successors"):
            parts = self.op.regions if node.text == "regions" else self.op.successors
            return " `,` ".join([f"${fields.name(part)}" for part in parts])
        return None

    def _typed(self, nodes: list[Node]) -> set[str]:
        """The fields whose types the format spells out."""
        fields, typed = self.fields, set()
        for node in nodes:
            is_type = node.kind == DIRECTIVE and node.text in ("type", "functional-type")
            for child in node.children if is_type else ():
                if child.kind == VARIABLE:
                    typed.add(fields.name(fields.by_name[child.text]))
                else:
                    slots = fields.operands if child.text == "operands" else fields.results
                    typed.update([fields.name(slot) for slot in slots])
        return typed

    # Methods

    def _subject(self, name: str) -> str:
        part = self.fields.by_name.get(name)
        if part is None:
            raise self.module.error(f"a trait names '{name}', which '{self.op.name}' lacks")
        if isinstance(part, Attribute):
            return f"self.attr({quoted(part.name)})"
        return f"self.{self.fields.name(part)}"

    def _verifier(self) -> list[str]:
        lines = []
        for trait in self.op.traits:
            if trait.predicate and trait not in self.relations.expressed:
                test = Conditions(self.module, "!", self._subject).test(trait.predicate, "self")
                message = quoted(f"failed to verify that {trait.summary}")
                if test != "True":
                    lines += [f"if {negated(test)}:", f"    raise self.error({message})"]
        return lines and ["def verify_types(self) -> None:", *indented(lines)]

    def _effect_kinds(self, effects: tuple[Effect, ...]) -> list[str]:
        known = ("allocate", "free", "read", "write")
        kinds = [effect.kind if effect.kind in known else "write" for effect in effects]
        return [self.module.ir(kind.upper()) for kind in dict.fromkeys(kinds)]

    def _has_effects_method(self) -> bool:
        """Fields can declare only the effects on single results and on flat operands."""
        parts: list[Slot | Attribute] = [
            *self.fields.attributes,
            *[result for result in self.op.results if result.arity != "single"],
            *[operand for operand in self.fields.operands if operand.segment_attribute],
        ]
        return bool(self.op.effects) or any(part.effects for part in parts)

    def _effects(self) -> list[str]:
        if not self.has_known_effects or not self._has_effects_method():
            return []
        effect, anywhere = self.module.ir("Effect"), list(self.op.effects or ())
        items = []
        for part in [*self.fields.arguments, *self.op.results]:
            if isinstance(part, Slot) and part.arity == "single":
                value = f"self.{self.fields.name(part)}"
                items += [call(effect, kind, value) for kind in self._effect_kinds(part.effects)]
            else:
                anywhere += part.effects
        items += [call(effect, kind) for kind in self._effect_kinds(tuple(anywhere))]
        return [f"def effects(self) -> list[{effect}]:", f"    return [{', '.join(items)}]"]

    def _constant_attribute(self) -> Attribute | None:
        """What a constant op stands for, if that can be told without its C++ fold."""
        fields = self.fields
        required = [each for each in fields.attributes if not each.is_optional]
        is_plain = len(fields.results) == 1 and not fields.operands and len(required) == 1
        return required[0] if is_plain and self.op.trait("ConstantLike") else None

    def _constant_value(self) -> list[str]:
        attribute = self._constant_attribute()
        if attribute is None or attribute.name == "value":
            return []
        head = f"def constant_value(self) -> {self.module.ir('Attribute')} | None:"
        return [head, f"    return {self._subject(attribute.name)}"]

    def _inference(self) -> list[str]:
        attribute = _first_attribute_type(self.op, self.fields)
        if attribute is None:
            return []
        if attribute.constraint.cpp_class == "TypeAttr":
            types = f"[self.{self.fields.name(attribute)}]"
        else:
            types = call(self.module.support("types_of"), self._subject(attribute.name))
        head = f"def infer_types(self) -> {annotation(self.module, 'Sequence[Type]')}:"
        return [head, f"    return {types}"]


def _op_name(name: str) -> str:
    """The op that a trait names: one of the file's, or by its C++ class a built-in one."""
    if "." in name:
        return name
    dialect, _, cls = name.rpartition("::")
    dialect = dialect.lower() or ("builtin" if cls == "ModuleOp" else "")
    mnemonic = snake_case(cls.removesuffix("Op")).removeprefix(f"{dialect}_")
    return f"{dialect}.{mnemonic}" if is_built_in(dialect) else ""
