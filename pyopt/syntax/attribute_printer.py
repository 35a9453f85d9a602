"""Writes types, attributes and locations, and the aliases and resources that they need."""

from __future__ import annotations

from pyopt.hints import Final, Sequence, final
from pyopt.ir.attributes import UNIT, Attribute, DistinctAttr, IntegerAttr
from pyopt.ir.diagnostics import CompileError
from pyopt.ir.elements import ElementsAttr, ExternalResources, Resource
from pyopt.ir.floats import Float
from pyopt.ir.locations import UNKNOWN, Location
from pyopt.ir.term import Term, as_attribute
from pyopt.ir.types import I1, NONE, FunctionType, Type
from pyopt.syntax.builtin_printer import (
    dialect_term_text,
    mnemonic_length,
    print_attribute,
    print_location,
    print_type,
    symbol_text,
)
from pyopt.syntax.literals import keyword_or_quoted, quoted, size_text
from pyopt.syntax.placeholders import LONG_TEXT, Identities, Placeholder, Resolver, blob_placeholder
from pyopt.syntax.printout import Printout

# Without aliases, a term may be this much longer than the distinct terms in it together.
_MAX_REPETITION: Final = 64 * 2**20


@final
class PrintOptions:
    """What the `--mlir-print-*` and `--mlir-elide-*` flags choose."""

    def __init__(
        self,
        *,
        generic: bool = False,
        debug_info: bool = False,
        pretty_debug_info: bool = False,
        local_scope: bool = False,
        skip_regions: bool = False,
        unique_ssa_ids: bool = False,
        value_users: bool = False,
        name_locations_as_prefix: bool = False,
        elide_elements_above: int | None = None,
        hex_elements_above: int = 100,
        elide_resources_above: int | None = None,
    ) -> None:
        self.generic = generic
        self.debug_info = debug_info
        self.pretty_debug_info = pretty_debug_info
        self.local_scope = local_scope
        self.skip_regions = skip_regions
        self.unique_ssa_ids = unique_ssa_ids
        self.value_users = value_users
        self.name_locations_as_prefix = name_locations_as_prefix
        self.elide_elements_above = elide_elements_above
        self.hex_elements_above = hex_elements_above  # negative: never
        self.elide_resources_above = elide_resources_above

    def replace(self, *, generic: bool) -> PrintOptions:
        """These options, for the generic or the custom form."""
        return PrintOptions(
            generic=generic,
            debug_info=self.debug_info,
            pretty_debug_info=self.pretty_debug_info,
            local_scope=self.local_scope,
            skip_regions=self.skip_regions,
            unique_ssa_ids=self.unique_ssa_ids,
            value_users=self.value_users,
            name_locations_as_prefix=self.name_locations_as_prefix,
            elide_elements_above=self.elide_elements_above,
            hex_elements_above=self.hex_elements_above,
            elide_resources_above=self.elide_resources_above,
        )


class AttributePrinter:
    """Appends text to `out`; `finish` gives the result. Set `use_aliases` before printing."""

    def __init__(self, options: PrintOptions) -> None:
        self.options = options
        self.out: list[str] = []
        self.use_aliases = False  # also whether the text is a whole file, with its resources
        self.external_resources: ExternalResources = {}
        self._numbered: list[Placeholder | None] = []
        self._placeholders: dict[Term | Resource, Placeholder] = {}
        self._children: list[Placeholder] | None = None  # of the term being rendered
        self.is_visiting = True  # off where MLIR uses a term's alias only if it has one anyway
        self._visits = 0
        self._deferring = False
        self._rendered_size = 0
        self._open: dict[Term, int] = {}  # how many times each dialect term is being printed
        self._in_cycle = False
        self._stripped_texts: dict[Term, str] = {}

    # Plain text

    def write(self, text: str) -> None:
        if type(text) is not str:  # or a plugin's mistake would show only when all is printed
            raise TypeError(f"expected str, not {type(text).__name__}")
        self.out.append(text)

    def string(self, text: str) -> None:
        self.out.append(quoted(text))

    def keyword_or_string(self, text: str) -> None:
        self.out.append(keyword_or_quoted(text))

    def symbol_name(self, name: str) -> None:
        self.out.append(symbol_text(name))

    def float_literal(self, value: Float) -> None:
        self.out.append(value.text())

    def dimension_list(self, shape: Sequence[int]) -> None:
        """`4x?x8`."""
        self.out.append("x".join([size_text(size) for size in shape]))

    # Types

    def type(self, type: Type) -> None:
        self.out.append(type.plain_text or self._text(type))

    def types(self, types: Sequence[Type]) -> None:
        """Types between commas."""
        separator = False
        for type in types:
            if separator:
                self.out.append(", ")
            self.type(type)
            separator = True

    def function_type(self, inputs: Sequence[Type], results: Sequence[Type]) -> None:
        self.write("(")
        self.types(inputs)
        self.write(") -> ")
        self.function_results(results)

    def function_results(self, results: Sequence[Type]) -> None:
        """What follows an arrow, in parentheses unless it is one type that needs none."""
        if len(results) == 1 and not isinstance(results[0], FunctionType):
            self.type(results[0])
        else:
            self.write("(")
            self.types(results)
            self.write(")")

    # Attributes

    def attribute(self, attribute: Attribute) -> None:
        if attribute.plain_text:
            self.out.append(attribute.plain_text)
        elif not isinstance(attribute, Location):
            self.out.append(self._text(attribute))
        elif (self.use_aliases and self.is_visiting) or self.options.pretty_debug_info:
            self.out.append(self._text(attribute.resolved()))
        else:
            self.out.append(f"loc({self._text(attribute.resolved())})")

    def attribute_without_type(self, attribute: Attribute) -> None:
        if attribute.type is None or (self.use_aliases and attribute.alias_name() != ""):
            self.attribute(attribute)
        elif isinstance(attribute, IntegerAttr):
            print_attribute(self, attribute)
        else:
            self._body(attribute)

    def attribute_dict(self, entries: dict[str, Attribute]) -> None:
        """`{a = 1, b}`, sorted by name."""
        self.write("{")
        for index, name in enumerate(sorted(entries)):
            if index:
                self.write(", ")
            self.keyword_or_string(name)
            value = entries[name]
            if value is not UNIT:
                self.write(" = ")
                self.attribute(value)
        self.write("}")

    def stripped(self, term: Term) -> None:
        """A dialect's term without its `#dialect.mnemonic`, unless it has an alias or no more."""
        text = self._stripped_texts.get(term)
        if text is None:
            text = ""
            if term.dialect_name != "builtin" and not (self.use_aliases and term.alias_name()):
                body = self._dialect_body(term)
                text = body[mnemonic_length(body) :]
            if "\0" not in text and not self._in_cycle:
                self._stripped_texts[term] = text
            elif "\0" in text and self._children is not None:
                self.visit(term)  # it counts as a level in the order of the aliases around it
        if text:
            self.write(text)
        elif isinstance(term, Attribute):
            self.attribute(term)
        else:
            self.term(term)

    def term(self, term: Term) -> None:
        """Any type or attribute; of a location, only what is inside `loc(...)`."""
        self.out.append(term.plain_text or self._text(term))

    def resource(self, resource: Resource) -> None:
        """The name of a resource, whose data then appears at the end of the file."""
        placeholder = self._placeholders.get(resource)
        if placeholder is None:
            placeholder = Placeholder(resource, len(self._numbered))
            placeholder.pieces = [keyword_or_quoted(resource.name)]
            self._placeholders[resource] = placeholder
            self._numbered.append(placeholder)
        self.write(self._use(placeholder))

    def hex(self, data: bytes | memoryview) -> None:
        """The hexadecimal digits of `data`."""
        placeholder = blob_placeholder(data, self._numbered)
        self._rendered_size += placeholder.size
        self.write(self._use(placeholder))

    def is_inside_itself(self, term: Term) -> bool:
        """For the `print` of a recursive type: whether this is an inner occurrence of it."""
        return self._open.get(term, 0) > 1

    # Locations

    def location(self, location: Location, allow_alias: bool = True) -> None:
        """The `loc(...)` after an operation or, without `allow_alias`, after a block argument."""
        location = location.resolved()
        self.visit_location(location, allow_alias)
        placeholder = self._placeholders[location]
        if self.options.pretty_debug_info:
            self.out += placeholder.pieces
        elif allow_alias:
            self.write(f"loc({placeholder.marker})")
        else:
            self.out += ["loc(", *placeholder.pieces, ")"]

    def visit_location(self, location: Location, deferrable: bool = True) -> None:
        """As `visit`. A `deferrable` alias may be defined after the operations."""
        self._deferring = deferrable
        self._text(location.resolved())
        self._deferring = False

    def visit(self, term: Term) -> None:
        """Gives the aliases in `term` their place in the numbering, without printing it."""
        if not term.plain_text:
            self._text(term.resolved() if isinstance(term, Location) else term)

    # Rendering

    def _text(self, term: Term) -> str:
        """The text of a term that has no plain text yet, or a marker for it."""
        placeholder = self._placeholders.get(term)
        if placeholder is not None:
            return self._use(placeholder)
        number = len(self._numbered)
        self._numbered.append(None)
        self._visits += 1
        visit = self._visits if self.is_visiting else -1
        out, siblings = self.out, self._children
        pieces: list[str] = []
        children: list[Placeholder] = []
        self.out, self._children = pieces, children
        self._render(term)
        self.out, self._children = out, siblings
        size = sum([len(piece) for piece in pieces])
        stem = term.alias_name()
        is_context_free = not self._in_cycle  # or else it refers to a type around it by name alone
        if not (stem or children or isinstance(term, (ElementsAttr, DistinctAttr))):
            text = "".join(pieces)
            if is_context_free:
                term.plain_text = text
            return text
        placeholder = self._numbered[number] = Placeholder(term, number)
        placeholder.pieces = ["".join(pieces)] if size < LONG_TEXT else pieces
        placeholder.children = children
        placeholder.visit = visit
        placeholder.is_deferred = self._deferring
        self._measure(placeholder, size, stem if self.use_aliases and is_context_free else "")
        if is_context_free:
            self._placeholders[term] = placeholder
        return self._use(placeholder)

    def _measure(self, placeholder: Placeholder, size: int, stem: str) -> None:
        self._rendered_size += size
        depth = 0
        for child in placeholder.children:
            depth = max(depth, child.depth)
            size += 0 if child.stem else child.size
        if size > self._rendered_size + _MAX_REPETITION:
            raise CompileError(UNKNOWN, "an attribute is too large to print without aliases")
        placeholder.size = size
        placeholder.stem = stem
        placeholder.depth = depth + 1 if depth or stem else 0

    def _visit_late(self, placeholder: Placeholder) -> None:
        if placeholder.visit < 0:
            self._visits += 1
            placeholder.visit = self._visits
            for child in placeholder.children:
                self._visit_late(child)

    def _use(self, placeholder: Placeholder) -> str:
        if self.is_visiting:
            self._visit_late(placeholder)
        if placeholder.is_deferred and not self._deferring:
            placeholder.define_early()
        if self._children is not None:
            self._children.append(placeholder)
        return placeholder.marker

    def _render(self, term: Term) -> None:
        if isinstance(term, Location):
            print_location(self, term)
            return
        self._body(term)
        type = term.type if isinstance(term, Attribute) else None
        is_bool = type is I1 and isinstance(term, IntegerAttr)
        if type is not None and type is not NONE and not is_bool:
            self.write(" : ")
            self.type(type)

    def _body(self, term: Term) -> None:
        """A type, or an attribute up to its `: type`."""
        if term.dialect_name != "builtin":
            sigil = "!" if isinstance(term, Type) else "#"
            self.write(dialect_term_text(sigil, term.dialect_name, self._dialect_body(term)))
        elif isinstance(term, Type):
            print_type(self, term)
        else:
            print_attribute(self, as_attribute(term))

    def _dialect_body(self, term: Term) -> str:
        occurrences = self._open.get(term, 0)
        self._open[term] = occurrences + 1
        self._in_cycle = self._in_cycle or occurrences > 0
        out = self.out
        self.out = []
        term.print(self)
        body = "".join(self.out)
        self.out = out
        if occurrences:
            self._open[term] = occurrences
        else:
            del self._open[term]
        self._in_cycle = self._in_cycle and len(self._open) > 0
        return body

    # The result

    def finish(self, identities: Identities | None = None) -> Printout:
        """The final text. With `use_aliases`, `out` should end in a newline."""
        if not self.external_resources and not any(self._numbered):
            return Printout(self.out)
        resolver = Resolver(self._numbered, identities or Identities())
        aliases = resolver.name_aliases()
        self._define(resolver, [alias for alias in aliases if not alias.is_deferred])
        self.out.reverse()
        while self.out:  # letting go of each piece, so that the text is not held twice
            resolver.resolve([self.out.pop()])
        self._define(resolver, [alias for alias in aliases if alias.is_deferred])
        if self.use_aliases:
            resolver.resource_section(self.external_resources, self.options.elide_resources_above)
        return resolver.printout

    def _define(self, resolver: Resolver, aliases: list[Placeholder]) -> None:
        for alias in aliases:
            is_wrapped = isinstance(alias.subject, Location) and not self.options.pretty_debug_info
            resolver.out.append(f"{alias.text} = loc(" if is_wrapped else f"{alias.text} = ")
            resolver.spell_out(alias)
            resolver.out.append(")\n" if is_wrapped else "\n")


def describe(term: Term, identities: Identities | None = None) -> str:
    """The text of one type or attribute, without aliases."""
    printer = AttributePrinter(PrintOptions())
    if isinstance(term, Attribute):
        printer.attribute(term)
    else:
        printer.term(term)
    return "".join(printer.finish(identities).spelled_out())
