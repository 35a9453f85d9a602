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
from pyopt.ir.classes import declare
from pyopt.ir.construct import construct
from pyopt.ir.definition import NO_FIELDS, OpDefinition
from pyopt.ir.dialect import find_op, watchers
from pyopt.ir.effects import Effect
from pyopt.ir.fields import OperandField
from pyopt.ir.layout import Layout
from pyopt.ir.operation import Operation, create_operation
from pyopt.ir.purity import pure
from pyopt.ir.symbols import SymbolTables
from pyopt.ir.types import Type
from pyopt.ir.value import Use, Value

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

    __slots__ = ()  # see `op_subclass`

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
        declare(cls, Op, name, traits)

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
