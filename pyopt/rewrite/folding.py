"""Folds: simplifications that create no ops."""

from __future__ import annotations

from _contextvars import ContextVar

from pyopt.hints import TYPE_CHECKING, Any, Callable, Final, Sequence, TypeAlias
from pyopt.ir.attributes import Attribute, FloatAttr, IntegerAttr
from pyopt.ir.definition import OpDefinition, is_from_plugin
from pyopt.ir.dialect import Dialect, find_dialect
from pyopt.ir.elements import DenseElementsAttr
from pyopt.ir.floats import Float
from pyopt.ir.op_table import OpTable
from pyopt.ir.operation import Operation, destroy, set_operands
from pyopt.ir.traits import CAST, COMMUTATIVE, CONSTANT, IDEMPOTENT, INVOLUTION
from pyopt.ir.types import FloatType, IndexType, IntegerType, ShapedType, Type
from pyopt.ir.value import Value
from pyopt.rewrite.patterns import blame, restless

if TYPE_CHECKING:
    from pyopt.rewrite.builder import Builder

FoldedResult: TypeAlias = "Value | Attribute | int | float | Float"
Folded: TypeAlias = "FoldedResult | Sequence[FoldedResult] | Operation | None"
"""What a fold returns: an existing value or a constant for each result; the op itself if the fold
changed it in place; or None. A number fills the result's type."""

_FOLDING_TRAITS: Final = COMMUTATIVE | IDEMPOTENT | INVOLUTION | CAST
_MOST_ROUNDS: Final = 10_000

folds: Final[OpTable[Callable[[Any], Folded]]] = OpTable("folds")

Notes: TypeAlias = "dict[OpDefinition, dict[Value, Any]]"
NOTES: Final[ContextVar[Notes | None]] = ContextVar("notes", default=None)


def notes_on(kind: OpDefinition) -> dict[Value, Any]:
    """Where folds may note what they have found out about ops of this kind.

    The greedy driver keeps the notes until one such op changes. Elsewhere the table is new.
    """
    notes = NOTES.get()
    return {} if notes is None else notes.setdefault(kind, {})


def constant_attr(number: int | float | Float, type: Type) -> Attribute | None:
    """`number` as a constant of `type`: wrapped to its width, and filling it if it is shaped."""
    element = type.element_type
    scalar: Attribute
    if isinstance(element, FloatType):
        scalar = FloatAttr(number if isinstance(number, Float) else float(number), element)
    elif isinstance(number, int) and isinstance(element, (IntegerType, IndexType)):
        scalar = IntegerAttr(int(number), element)
    else:
        raise TypeError(f"{number} is not a constant of type '{type}'")
    if not isinstance(type, ShapedType):
        return scalar
    if not type.has_static_shape or scalar.scalar is None:
        return None
    return DenseElementsAttr.splat(type, scalar.scalar)


def may_fold(op: Operation) -> bool:
    """Whether any op of this kind folds."""
    definition = op.definition
    if definition.traits & CONSTANT:
        return False
    return bool(definition.traits & _FOLDING_TRAITS) or folds.for_definition(definition) is not None


def fold(op: Operation) -> list[Value | Attribute] | None:
    """What the results of `op` are equal to; empty if it changed in place; None if it stays."""
    definition = op.definition
    hook = folds.for_definition(definition)
    folded: object = None if hook is None else hook(op)
    if folded is None or folded is op or (len(op.results) == 1 and folded is op.results[0]):
        by_traits = _fold_by_traits(op, definition.traits)
        return by_traits if by_traits is not None or folded is None else []
    try:
        return _outcome(op, folded)
    except Exception as error:
        blame(error, op, hook)
        raise


def _outcome(op: Operation, folded: object) -> list[Value | Attribute] | None:
    items: list[object] = list(folded) if isinstance(folded, (list, tuple)) else [folded]
    if len(items) != len(op.results):
        raise ValueError(f"'{op.name}' has {len(op.results)} results, not {len(items)}")
    outcome: list[Value | Attribute] = []
    for result, item in zip(op.results, items):
        if isinstance(item, (int, float, Float)):
            item = constant_attr(item, result.type)
        if item is None:
            return None
        if not isinstance(item, (Value, Attribute)):
            raise TypeError(f"expected an existing value, a constant or None, not {item!r}")
        outcome.append(item)
    return outcome


def _fold_by_traits(op: Operation, traits: int) -> list[Value | Attribute] | None:
    if not traits & _FOLDING_TRAITS or not op.uses:
        return None
    first = op.uses[0].value
    is_repeated = first.producer is not None and first.producer.definition is op.definition
    if traits & COMMUTATIVE and _move_constants_right(op):
        return []
    if traits & IDEMPOTENT and (is_repeated if len(op.uses) == 1 else first is op.uses[1].value):
        return [first]
    if traits & INVOLUTION and is_repeated and first.producer is not None:
        return [first.producer.uses[0].value]
    if traits & CAST and op.operand_types == op.types:
        return [use.value for use in op.uses]
    return None


def _move_constants_right(op: Operation) -> bool:
    seen_constant = False
    for use in op.uses:
        if use.value.constant is not None:
            seen_constant = True
        elif seen_constant:
            variables = [use.value for use in op.uses if use.value.constant is None]
            set_operands(op, variables + [u.value for u in op.uses if u.value.constant is not None])
            return True
    return False


def materialize_constant(dialect: Dialect | None, value: Attribute, type: Type) -> Operation | None:
    """A detached op that produces `value`, if `dialect` can make one."""
    if dialect is None:
        return None
    dialect.part("folds")
    if dialect.materialize_constant is not None:
        return dialect.materialize_constant(value, type)
    lender = find_dialect(dialect.constants_from) if dialect.constants_from else None
    return materialize_constant(lender, value, type)


def materialize(op: Operation, folded: list[Value | Attribute]) -> list[Value] | None:
    """Values for what `op` folded to. The ops of new constants are not inserted yet."""
    values: list[Value] = []
    for index, item in enumerate(folded):
        if isinstance(item, Value):
            values.append(item)
            continue
        constant = materialize_constant(op.definition.dialect, item, op.results[index].type)
        if constant is None:
            for unused in new_constants(values):
                destroy(unused)
            return None
        constant.location = op.location
        values.append(constant.results[0])
    return values


def new_constants(values: list[Value]) -> list[Operation]:
    """The ops that `materialize` made for `values`."""
    return [v.producer for v in values if v.producer is not None and v.producer.parent is None]


def fold_fully(op: Operation) -> list[Value | Attribute] | None:
    """As `fold`, going on for as long as `op` only changes in place."""
    if op.definition.traits & CONSTANT:
        return None
    folded = fold(op)
    rounds = 0
    while folded is not None and not folded:
        rounds += 1
        if rounds > _MOST_ROUNDS and is_from_plugin(hook := folds.get(op)):
            raise restless(op, hook)
        folded = fold(op)
        if folded is None:
            return []
    return folded


def fold_to_values(op: Operation, builder: Builder) -> list[Value] | None:
    """The values that can replace `op`, with any new constants inserted by `builder`."""
    folded = fold_fully(op)
    values = materialize(op, folded) if folded else None
    for constant in new_constants(values or []):
        builder.insert(constant)
    return values
