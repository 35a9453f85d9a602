"""Plain descriptions of what a TableGen file defines. They know nothing of the IR or of records.

Text that is C++ in the file, such as a default value, is kept as written.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Literal, TypeAlias, dataclass_transform

if TYPE_CHECKING:
    from pyopt.tablegen.language import Location

Arity: TypeAlias = "Literal['single', 'optional', 'variadic', 'variadic_of_variadic']"


@dataclass_transform()
class Description:
    """Gives a class a constructor, equality and a repr from its annotations."""

    def __init__(self, *values: object, **named: object) -> None:
        self.__dict__.update(zip(type(self).__annotations__, values), **named)

    def _items(self) -> list[tuple[str, object]]:
        return [(name, getattr(self, name)) for name in type(self).__annotations__]

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._items() == other._items()

    def __repr__(self) -> str:
        shown = [f"{name}={value!r}" for name, value in self._items() if value]
        return f"{type(self).__name__}({', '.join(shown)})"


class Predicate(Description):
    """A condition on a subject: a type, attribute, number, region or op. By `kind`:

    Logic
        true, and, or, not; `cpp` is the C++ in names[0], which cannot be checked.
    Tests of a type or attribute
        defined_as   the TypeDef or AttrDef names[0], as in "toy.struct"
        isa          the C++ class names[0], less `::mlir::`, as in "RankedTensorType"
        implements   the interface names[0]
        spelled      the type that prints as names[0]
        constant     the C++ constant or enum case names[0], of an attribute that fits the child
        signless, signed, unsigned, static_shape, strided, value_semantics, scalable,
        all_scalable, only_last_scalable, absent
    Tests of a number
        one_of, at_least, at_most and within_mask, against `numbers`; power_of_two
    Tests of a sequence
        equals `numbers`; sorted, strictly_sorted
    Parts, which hold if the subject has such a part and the child holds of it
        of a type        width, element_type, rank, shape, element_count
        of an attribute  type, value (the number of an integer, the type in a type attribute)
        of a sequence    size, each, each_leaf (of nested tuples), item numbers[0] (may be
                         negative); arrays, shapes, tuples and regions are sequences
    Tests of an op; `names` are its values and attributes, or "operand#0" and "result#0"
        type_of (the child holds of the type of names[0]), same_type, same_element_type,
        same_element_count, same_rank, same_shape, same_type_ids, broadcastable,
        holds_elements (names[0] is shaped, and the variadic names[1] are its elements)
    Tests of a value in a pattern; any `names` are the positions of a constraint's arguments
        unused, one_use, same_type
    """

    kind: str
    numbers: tuple[int, ...] = ()
    names: tuple[str, ...] = ()
    children: tuple[Predicate, ...] = ()

    @property
    def needs_cpp(self) -> bool:
        return self.kind == "cpp" or any(child.needs_cpp for child in self.children)


class EnumCase(Description):
    symbol: str
    keyword: str
    value: int


class Enum(Description):
    name: str
    cpp_class: str
    summary: str
    width: int
    cases: tuple[EnumCase, ...]
    is_bit_enum: bool
    separator: str
    prints_groups: bool
    prints_quoted: bool


class Constraint(Description):
    """What a type, attribute, property, region or successor must satisfy."""

    summary: str  # as diagnostics quote it
    predicate: Predicate
    cpp_class: str = ""  # less `::mlir::`
    definition: str | None = None  # the TypeDef or AttrDef it is, whose prefix formats leave out
    fixed_type: str | None = None  # in IR syntax: the only type it admits, or an attribute's type
    enum: Enum | None = None
    has_cpp_builder: bool = False  # whether only C++ can make the one type that it admits
    name: str = ""  # of its def, inside any wrappers such as `Variadic` or `ConfinedAttr`
    is_standard: bool = False  # whether that def is a stand-in's


class Effect(Description):
    kind: str  # "allocate", "free", "read" or "write" for memory effects
    interface: str
    resource: str
    stage: int
    on_full_region: bool


class Trait(Description):
    """A trait or interface under its ODS name; lists such as `Pure` are flattened.

    `arguments` are op names for HasParent and SingleBlockImplicitTerminator (the C++ class where
    the files do not define the op), value names for AllTypesMatch and its kin, and source, target,
    transform and comparator for TypesMatchWith. A trait with a `predicate` fails with "failed to
    verify that <summary>"; one without a name of its own is called PredOpTrait.
    """

    name: str
    arguments: tuple[str, ...] = ()
    summary: str = ""
    predicate: Predicate | None = None
    is_interface: bool = False
    declared_methods: tuple[str, ...] | None = None  # set by DeclareOpInterfaceMethods


class Slot(Description):
    """An operand, result, region or successor. Its name may be empty."""

    name: str
    constraint: Constraint
    arity: Arity = "single"
    summary: str = ""
    effects: tuple[Effect, ...] = ()
    segment_attribute: str | None = None  # of a variadic of variadics


class Attribute(Description):
    name: str
    constraint: Constraint
    is_optional: bool = False
    default: str | None = None
    summary: str = ""
    effects: tuple[Effect, ...] = ()


class Property(Description):
    """`kind` is integer, bool, string, unit, enum, cpp, or one of array, integer_array and
    optional, which have an `element`."""

    name: str
    constraint: Constraint
    kind: str
    default: str | None = None
    element: Property | None = None


class Op(Description):
    """`hooks` are the declared pieces of C++: verifier, region_verifier, folder, canonicalizer,
    custom_format and type_inference."""

    name: str
    class_name: str
    summary: str
    description: str
    location: Location
    arguments: tuple[Slot | Attribute | Property, ...]
    results: tuple[Slot, ...]
    regions: tuple[Slot, ...]
    successors: tuple[Slot, ...]
    traits: tuple[Trait, ...]
    effects: tuple[Effect, ...] | None  # besides those of its values; None if it declares none
    assembly_format: str | None
    custom_directives: tuple[str, ...]
    hooks: tuple[str, ...]
    default_dialect: str | None  # whose prefix ops in its regions may leave out

    @property
    def operands(self) -> list[Slot]:
        return [each for each in self.arguments if isinstance(each, Slot)]

    @property
    def attributes(self) -> list[Attribute]:
        return [each for each in self.arguments if isinstance(each, Attribute)]

    @property
    def properties(self) -> list[Property]:
        return [each for each in self.arguments if isinstance(each, Property)]

    def trait(self, name: str) -> Trait | None:
        return next((trait for trait in self.traits if trait.name == name), None)


class Parameter(Description):
    """A parameter of a type or attribute.

    `kind` is that of the value, or of each element if `is_array`: integer, bool, float, string,
    enum, type, attribute, affine_map, or cpp if it cannot be told from the C++ type.
    """

    name: str
    cpp_type: str
    kind: str
    is_array: bool = False
    constraint: Constraint | None = None
    summary: str = ""
    default: str | None = None  # a parameter that has one is optional
    is_self_type: bool = False
    has_custom_syntax: bool = False


class Definition(Description):
    """A TypeDef or AttrDef. `hooks` may hold verifier and custom_format."""

    name: str
    mnemonic: str | None
    class_name: str
    cpp_class: str
    is_type: bool
    summary: str
    description: str
    location: Location
    parameters: tuple[Parameter, ...]
    traits: tuple[Trait, ...]
    assembly_format: str | None
    custom_directives: tuple[str, ...]
    hooks: tuple[str, ...]
    enum: Enum | None
    has_alias: bool

    @property
    def spelling(self) -> str:
        return ("!" if self.is_type else "#") + self.name


class Term(Description):
    """A node of a pattern, bound to `binding` if that is set. By `kind`:

    op           the op named `text`; children are its arguments, then any directives
    variable     any value or attribute, or in a result, the one bound before
    type         a value whose type meets `constraint`; in a condition, the children do
    attribute    likewise, for an attribute or property
    condition    the children meet `constraint`
    constant     the C++ constant or enum case `text`, of the attribute `constraint`
    literal      the string or number `text`
    cpp          the NativeCodeCall `text`
    and the directives replaceWithValue, returnType, location, either, variadic and
    ConstantLikeMatcher.
    """

    kind: str
    text: str = ""
    binding: str | None = None
    constraint: Constraint | None = None
    children: tuple[Term, ...] = ()

    @property
    def needs_cpp(self) -> bool:
        if self.kind == "cpp" or (self.constraint and self.constraint.predicate.needs_cpp):
            return True
        return any(child.needs_cpp for child in self.children)


class Pattern(Description):
    name: str | None
    location: Location
    source: Term
    results: tuple[Term, ...]
    conditions: tuple[Term, ...]
    supplements: tuple[Term, ...]
    benefit: int  # the ops matched, plus `addBenefit`

    @property
    def needs_cpp(self) -> bool:
        terms = (self.source, *self.results, *self.conditions, *self.supplements)
        return any(term.needs_cpp for term in terms)


class Dialect(Description):
    """`hooks` may hold constant_materializer, canonicalizer and attribute_verifier."""

    name: str
    summary: str
    description: str
    location: Location
    ops: tuple[Op, ...]
    types: tuple[Definition, ...]
    attributes: tuple[Definition, ...]
    hooks: tuple[str, ...]


class Specification(Description):
    """All that a file and its includes define. `notes` are the output of `dump` statements."""

    dialects: tuple[Dialect, ...]
    enums: tuple[Enum, ...]
    patterns: tuple[Pattern, ...]
    notes: tuple[tuple[Location, str], ...]
