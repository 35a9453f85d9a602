"""`Op`, the base of every op class: it turns a class body into an `OpDefinition`."""

from __future__ import annotations

from pyopt.define import fields
from pyopt.hints import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Iterable,
    Mapping,
    Self,
    Sequence,
    cast,
    dataclass_transform,
)
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Block, Region
from pyopt.ir.construct import construct
from pyopt.ir.definition import NO_FIELDS, OpDefinition
from pyopt.ir.dialect import declare_dialect, find_op, watchers
from pyopt.ir.effects import Effect
from pyopt.ir.fields import Field, OperandField
from pyopt.ir.layout import Layout
from pyopt.ir.operation import Operation, create_operation
from pyopt.ir.purity import is_pure, pure
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.traits import SINGLE_BLOCK
from pyopt.ir.types import Type
from pyopt.ir.value import Use, Value

_HOOKS = (
    "after_construction",
    "argument_names",
    "constant_value",
    "effects",
    "infer_types",
    "is_speculatable",
    "result_names",
    "verify_symbol_uses",
)
# The fields of `Operation` are attributes of the compiled class, and annotations of the plain one.
RESERVED_NAMES = {*dir(Operation), *getattr(Operation, "__annotations__", ()), "syntax", *_HOOKS}
RESERVED_NAMES.remove("result")


if TYPE_CHECKING:

    @dataclass_transform(
        eq_default=False,
        field_specifiers=(
            fields.operand,
            fields.variadic,
            fields.grouped,
            fields.result,
            fields.optional_result,
            fields.results,
            fields.attribute,
            fields.successor,
            fields.successors,
        ),
    )
    class _Declared(Operation):
        """Tells type checkers that the fields of a subclass are its constructor's parameters."""

else:
    _Declared = Operation  # each base makes every op class slower to create


class _Constructor:
    """Gives `help()` and `inspect` the parameters of an op class, once they ask."""

    def __get__(self, op: object, cls: type[Op]) -> object:
        from pyopt.define.constructors import constructor_signature

        return constructor_signature(cls, cls._layout)


class Op(_Declared):
    """Derive from this to declare an op (with `name=`), or a family or interface (without).

    Fields, traits and settings are inherited. The methods below are hooks: override those that
    the op needs. Every class's own `verify`, `verify_types` and `verify_regions` runs, base classes
    first, so they do not call `super()`.
    """

    syntax: ClassVar[str] = ""
    """The assembly format. Without one, the dialect's `syntax.py` may give a parser and printer."""
    default_dialect: ClassVar[str] = ""
    """The dialect whose ops drop their prefix in this op's regions."""
    parents: ClassVar[tuple[str, ...]] = ()
    """The names of the ops that this op may be directly in; empty for any."""
    implicit_terminator: ClassVar[str] = ""
    """The op that ends each region's one block, and that the syntax may leave out."""
    equal_sizes: ClassVar[bool] = False
    """Whether several variadic fields have one length, so that no attribute records theirs."""

    op_definition: ClassVar[OpDefinition]
    _layout: ClassVar[Layout] = NO_FIELDS
    _traits: ClassVar[int] = 0

    if TYPE_CHECKING:  # what every constructor takes besides the fields
        type: Type = fields.attribute(cast("Any", 0), default=0, kw_only=True)
        types: Sequence[Type] = fields.attribute(cast("Any", 0), default=0, kw_only=True)  # type: ignore[assignment]
        attrs: Mapping[str, Attribute] = fields.attribute(cast("Any", 0), default=0, kw_only=True)  # type: ignore[assignment]
    else:
        __signature__ = _Constructor()

        def __init__(self, *args, **kwargs):
            construct(self, self.op_definition, args, kwargs)

    def __init_subclass__(cls, name: str = "", traits: int = 0) -> None:
        if watchers:
            watchers[-1](cls, name)
        if not isinstance(traits, int):
            raise TypeError("traits are joined with |, as in traits=PURE | COMMUTATIVE")
        bases = [base for base in reversed(cls.__bases__) if issubclass(base, Op)]
        for base in bases:
            traits |= base._traits
        cls._traits = traits
        _lay_out(cls, [base._layout for base in bases if base._layout.declared])
        if name:
            cls.op_definition = _define(cls, name)

    @classmethod
    def create(
        cls,
        operands: Iterable[Value] = (),
        types: Iterable[Type] = (),
        attrs: Mapping[str, Attribute] | None = None,
        successors: Iterable[Block] = (),
        regions: Iterable[Region] = (),
    ) -> Self:
        """An op from flat lists, with nothing inferred: for code that serves many classes."""
        op = create_operation(cls.op_definition, operands, types, attrs, successors, regions)
        return cast("Self", op)

    def uses_of(self, field: str) -> list[Use]:
        """The uses behind an operand field."""
        declared = self._layout.fields[field]
        assert isinstance(declared, OperandField)
        return declared.uses(self)

    # Hooks

    def verify(self) -> None:
        """Raises `self.error(...)` if the op is wrong in a way that its fields do not say."""

    def verify_types(self) -> None:
        """As `verify`, for types and attributes alone: it runs once for ops alike in those."""

    def verify_regions(self) -> None:
        """As `verify`, once the ops in the regions are known to be valid."""

    def verify_symbol_uses(self, symbols: SymbolTables) -> None:
        """As `verify`, for what the op refers to by name."""

    def infer_types(self) -> Iterable[Type]:
        """The result types, from operands and attributes, where constraints cannot tell."""
        raise NotImplementedError

    def after_construction(self) -> None:
        """Fills in a new op that was given no regions, say with an entry block."""

    def constant_value(self) -> Attribute | None:
        """For a CONSTANT whose value is not its attribute "value"."""
        raise NotImplementedError

    def effects(self) -> list[Effect] | None:
        """The op's own effects (None: unknown), where traits and fields cannot tell."""
        raise NotImplementedError

    def is_speculatable(self) -> bool:
        """Where that depends on the operands."""
        raise NotImplementedError

    @pure
    def result_names(self) -> Sequence[str | None]:
        """Names for the printer, from types, attributes and operands.

        Each starts a group of results; None, or the list's end, continues the group.
        """
        names: list[str | None] = []
        for field in self._layout.results:
            count = len(field.values(self))
            names += [field.hint or None, *[None] * count][:count]
        return names

    def argument_names(self, region: Region) -> Sequence[str]:
        """Names for the printer, for the first arguments of `region`."""
        raise NotImplementedError


def op_class(name: str) -> type[Op]:
    """The class of the op called `name`: the way to those that a dialect declares from a table."""
    definition = find_op(name)
    if definition is None or not issubclass(definition.op_class, Op):
        raise ValueError(f"there is no op '{name}'")
    return definition.op_class


def _lay_out(cls: type[Op], inherited: list[Layout]) -> None:
    own = {name: value for name, value in vars(cls).items() if isinstance(value, Field)}
    if not own and len(inherited) <= 1:
        cls._layout = inherited[0] if inherited else NO_FIELDS
        return
    for name in own.keys() & RESERVED_NAMES:
        raise TypeError(f"{cls.__name__}.{name} would hide a part of every op; rename the field")
    declared = {name: field for layout in inherited for name, field in layout.declared.items()}
    cls._layout = Layout(declared | own, cls.equal_sizes)
    for name, field in cls._layout.fields.items():
        setattr(cls, name, property(field.get, field.set))
    match_args = tuple([field.name for field in cls._layout.positional])
    setattr(cls, "__match_args__", match_args)  # noqa: B010


def _define(cls: type[Op], name: str) -> OpDefinition:
    dialect = declare_dialect(name.partition(".")[0])
    traits = cls._traits | (SINGLE_BLOCK if cls.implicit_terminator else 0)
    definition = OpDefinition(name, cls, dialect, cls._layout, traits)
    dialect.add_op(definition)
    definition.syntax = cls.syntax
    definition.default_dialect = cls.default_dialect
    definition.parents = cls.parents
    definition.implicit_terminator = cls.implicit_terminator
    if any(field.hint for field in cls._layout.results):
        definition.result_names = Op.result_names
    definition.has_pure_names = is_pure(cls.result_names)
    for base in reversed(cls.__mro__[: cls.__mro__.index(Op)]):
        members = vars(base)
        for hook in members.keys() & _HOOKS:
            setattr(definition, hook, members[hook])
        if "verify_types" in members:
            definition.verifiers.append(members["verify_types"])
        if "verify" in members:
            definition.verifiers.append(members["verify"])
            definition.contextual_verifiers.append(members["verify"])
        if "verify_regions" in members:
            verifier = members["verify_regions"]
            definition.region_verifiers.append(verifier)
            if definition.is_from_plugin or not is_pure(verifier):  # it may call the plugin's hooks
                definition.contextual_region_verifiers.append(verifier)
    return definition
