"""What the core knows about one kind of op: its fields, traits and hooks, as data."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable, Final, Iterable, Sequence, final
from pyopt.ir.attributes import Attribute
from pyopt.ir.block import Region
from pyopt.ir.dialect import Dialect, find_op
from pyopt.ir.fields import GROUPS, OperandField
from pyopt.ir.layout import Layout
from pyopt.ir.operation import Operation
from pyopt.ir.types import Type
from pyopt.ir.value import Use, Value

if TYPE_CHECKING:
    from pyopt.ir.effects import Effect
    from pyopt.ir.symbols import SymbolTables

NO_FIELDS: Final = Layout({})
_COUNT: Final = [0]
_UNREGISTERED: Final[dict[str, OpDefinition]] = {}
_OPAQUE_CLASS: Final = type(
    "Unregistered", (Operation,), {"__module__": __name__, "__slots__": ("properties",)}
)


def is_from_plugin(hook: object) -> bool:
    """Whether a function or a class was defined outside pyopt."""
    return hook is not None and not str(getattr(hook, "__module__", "")).startswith("pyopt.")


@final
class OpDefinition:
    """One for each op name. The hooks are the methods that the op's class overrides."""

    def __init__(
        self,
        name: str,
        op_class: type[Operation],
        dialect: Dialect | None = None,
        layout: Layout = NO_FIELDS,
        traits: int = 0,
    ) -> None:
        self.name = name
        self.number = _COUNT[0]  # its place in a `KindMap`
        _COUNT[0] += 1
        self.dialect_name = name.partition(".")[0] if "." in name else ""
        self.op_class = op_class
        self.dialect = dialect
        self.registered = dialect is not None
        self.is_from_plugin = is_from_plugin(op_class)
        self.layout = layout
        self.traits = traits
        self.inherent_names = {*layout.by_attribute_name, *layout.size_names}
        self.is_branch = bool(layout.successors) and all(s.forwards for s in layout.successors)

        self.syntax = ""
        self.default_dialect = ""  # whose ops may drop their prefix in this op's regions
        self.parents: tuple[str, ...] = ()
        self.implicit_terminator = ""

        self.verifiers: list[Callable[[Any], None]] = []
        self.contextual_verifiers: list[Callable[[Any], None]] = []  # all but `verify_types`
        self.region_verifiers: list[Callable[[Any], None]] = []
        self.contextual_region_verifiers: list[Callable[[Any], None]] = []  # all but the pure
        self.verify_symbol_uses: Callable[[Any, SymbolTables], None] | None = None
        self.infer_types: Callable[[Any], Iterable[Type]] | None = None
        self.after_construction: Callable[[Any], None] | None = None
        self.constant_value: Callable[[Any], Attribute | None] | None = None
        self.effects: Callable[[Any], list[Effect] | None] | None = None
        self.is_speculatable: Callable[[Any], bool] | None = None
        self.result_names: Callable[[Any], Sequence[str | None]] | None = None
        self.has_pure_names = False  # whether `result_names` is declared pure
        self.argument_names: Callable[[Any, Region], Sequence[str]] | None = None

    def with_defaults(self, attrs: dict[str, Attribute]) -> dict[str, Attribute]:
        """The attribute table of a new op that is given `attrs`, which it may keep."""
        defaults = self.layout.defaults
        if not attrs:
            return defaults
        for name, default in defaults.items():
            if name not in attrs:
                attrs[name] = default
        return defaults if len(attrs) == len(defaults) and attrs == defaults else attrs

    def _forwarded(self, op: Operation, index: int) -> tuple[OperandField, int]:
        """The operand field that goes to successor `index`, and which of its groups does."""
        for successor in self.layout.successors:
            start, end = successor.span(op, len(op.successors))
            field = self.layout.fields.get(successor.forwards)
            if start <= index < end and isinstance(field, OperandField):
                return field, index - start
        raise ValueError(f"'{self.name}' does not say what it passes to successor {index}")

    def successor_operands(self, op: Operation, index: int) -> list[Value]:
        return [use.value for use in self.successor_uses(op, index)]

    def successor_uses(self, op: Operation, index: int) -> list[Use]:
        field, group = self._forwarded(op, index)
        return field.group_uses(op, group) if field.arity == GROUPS else field.uses(op)

    def set_successor_operands(self, op: Operation, passed: dict[int, list[Value]]) -> None:
        """For many edges at once, since each change of a field renews all the operands."""
        grouped: dict[OperandField, list[list[Value]]] = {}
        for index, values in passed.items():
            field, group = self._forwarded(op, index)
            if field.arity != GROUPS:
                field.set(op, values)
                continue
            if field not in grouped:
                grouped[field] = field.groups(op)
            grouped[field][group] = values
        for field, groups in grouped.items():
            field.set(op, groups)


def definition_named(name: str) -> OpDefinition:
    """The definition of the op `name`; for an unknown op, one that assumes nothing."""
    return find_op(name) or opaque_definition(name)


def opaque_definition(name: str) -> OpDefinition:
    """One that assumes nothing, whether or not the op is known."""
    definition = _UNREGISTERED.get(name)
    if definition is None:
        definition = _UNREGISTERED[name] = OpDefinition(name, _OPAQUE_CLASS)
    return definition
