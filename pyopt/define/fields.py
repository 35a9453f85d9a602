"""The functions that declare an op's fields.

Fields are constructor parameters in the order written; results are not, since their types are
inferred or given as `type=` or `types=`. `name` is MLIR's name for a field where that differs: an
attribute's key in the IR, and what diagnostics call the others. A required field that follows an
optional one needs `kw_only=True`.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Literal
from pyopt.ir.attributes import UnitAttr
from pyopt.ir.constraints import AttrConstraint, Derived, Same, TypeConstraint
from pyopt.ir.fields import (
    GROUPS,
    MANY,
    ONE,
    OPTIONAL,
    AttributeField,
    OperandField,
    RegionField,
    ResultField,
    SuccessorField,
)

if TYPE_CHECKING:
    Rule = TypeConstraint | Same | Derived

_UNIT = AttrConstraint("unit attribute", UnitAttr)


def operand(rule: Rule, *, name: str = "", effects: int = 0, kw_only: bool = False) -> Any:
    """One `Value`. `effects`, such as READ or WRITE, are the op's on the memory that it names."""
    return OperandField(rule, ONE, name, kw_only, effects)


def optional(rule: Rule, *, name: str = "", effects: int = 0) -> Any:
    """A `Value | None`."""
    return OperandField(rule, OPTIONAL, name, False, effects)


def variadic(
    rule: Rule, *, name: str = "", effects: int = 0, default: tuple[()] = (), kw_only: bool = False
) -> Any:
    """A `Sequence[Value]`. With `default=()`, type checkers let the constructor omit it."""
    return OperandField(rule, MANY, name, kw_only, effects)


def grouped(
    rule: Rule, sizes: str, *, name: str = "", default: tuple[()] = (), kw_only: bool = False
) -> Any:
    """A `Sequence[Sequence[Value]]`, whose lengths are kept in the attribute `sizes`."""
    return OperandField(rule, GROUPS, name, kw_only, 0, sizes)


def result(
    rule: Rule, *, name: str = "", effects: int = 0, hint: str = "", init: Literal[False] = False
) -> Any:
    """One `Value`, which the printer calls `%hint` if that is given."""
    return ResultField(rule, ONE, name, effects, hint)


def optional_result(
    rule: Rule, *, name: str = "", hint: str = "", init: Literal[False] = False
) -> Any:
    return ResultField(rule, OPTIONAL, name, 0, hint)


def results(rule: Rule, *, name: str = "", hint: str = "", init: Literal[False] = False) -> Any:
    return ResultField(rule, MANY, name, 0, hint)


def attribute(
    constraint: AttrConstraint, *, name: str = "", default: object = None, kw_only: bool = False
) -> Any:
    """An attribute that the op always has, seen as the constraint's Python value."""
    return AttributeField(constraint, ONE, name, kw_only, default)


def optional_attribute(
    constraint: AttrConstraint, *, name: str = "", default: object = None
) -> Any:
    """An attribute that may be absent; the field then shows `default`."""
    return AttributeField(constraint, OPTIONAL, name, False, default)


def flag(*, name: str = "") -> Any:
    """A unit attribute, seen as a `bool`."""
    return AttributeField(_UNIT, OPTIONAL, name)


def region(
    *, name: str = "", blocks: int | None = None, min_blocks: int = 0, max_blocks: int = -1
) -> Any:
    """A `Region`, with exactly `blocks` blocks or within the bounds. It starts empty by default."""
    if blocks is not None:
        min_blocks = max_blocks = blocks
    return RegionField(ONE, name, min_blocks, max_blocks)


def regions(*, name: str = "", blocks: int | None = None) -> Any:
    """A `Sequence[Region]`."""
    return RegionField(MANY, name, blocks or 0, -1 if blocks is None else blocks)


def successor(*, forwards: str = "", kw_only: bool = False) -> Any:
    """A `Block`. `forwards` names the variadic field whose values become its arguments."""
    return SuccessorField(ONE, forwards, kw_only)


def successors(*, forwards: str = "", default: tuple[()] = (), kw_only: bool = False) -> Any:
    """A `Sequence[Block]`. `forwards` names the grouped field with the arguments of each."""
    return SuccessorField(MANY, forwards, kw_only)
