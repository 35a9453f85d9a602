"""The named parts of an op: where each lies in the op's flat lists, and how to read and set it."""

from __future__ import annotations

from pyopt.hints import Any, Final, final
from pyopt.ir.attributes import UNIT, Attribute, DenseArrayAttr, UnitAttr
from pyopt.ir.constraints import AttrConstraint, Derived, Same, TypeConstraint
from pyopt.ir.operation import Operation, check_alive, set_attr, set_operands, set_successors
from pyopt.ir.types import I32
from pyopt.ir.value import Use, Value

# How many items a field holds.
ONE: Final = 0
OPTIONAL: Final = 1
MANY: Final = 2
GROUPS: Final = 3  # a list of lists

OPERAND_SEGMENTS: Final = "operandSegmentSizes"
RESULT_SEGMENTS: Final = "resultSegmentSizes"

_GROUP_STARTS: Final[dict[Attribute | None, list[int]]] = {}


def sizes_in(op: Operation, name: str) -> list[int]:
    """The segment sizes that the attribute `name` holds."""
    attribute = op.attr_table.get(name)
    return list(attribute.values) if isinstance(attribute, DenseArrayAttr) else []


def sizes_attribute(sizes: list[int]) -> Attribute:
    return DenseArrayAttr(sizes, I32)


class Field:
    """A declaration in an op class. `place` makes the copy that knows its position in one op."""

    def __init__(self, arity: int, mlir_name: str, keyword_only: bool) -> None:
        self.arity = arity
        self.name = ""
        self.mlir_name = mlir_name  # in diagnostics and, for an attribute, in the IR
        self.keyword_only = keyword_only
        self.is_required = arity == ONE
        self.index = 0  # among the fields of its sort
        self.siblings = 0  # how many of those there are
        self.variable_before = 0  # how many of them before this one are not ONE
        self.variable_count = 0
        self.segments = ""  # the attribute that holds their sizes, if one does

    def copy(self) -> Field:
        raise NotImplementedError

    def get(self, op: Operation) -> object:
        raise NotImplementedError

    def set(self, op: Operation, value: Any) -> None:
        raise AttributeError(f"'{self.name}' of '{op.name}' cannot be replaced")

    def span(self, op: Operation, total: int) -> tuple[int, int]:
        """Where this field's items start and end among `total` of their sort."""
        if self.variable_before == 0 and self.arity == ONE:
            return self.index, self.index + 1
        if self.segments:
            array = op.attr_table.get(self.segments)
            sizes = array.values if isinstance(array, DenseArrayAttr) else ()
            start = 0
            for index in range(self.index):
                start += sizes[index]
            return start, start + sizes[self.index]
        size = (total - self.siblings + self.variable_count) // self.variable_count
        start = self.index + self.variable_before * (size - 1)
        return start, start + (1 if self.arity == ONE else size)

    def shaped(self, items: list[Any]) -> object:
        """`items` as the field shows them: a list, or one item or None."""
        if self.arity >= MANY:
            return items
        return items[0] if items else None

    def listed(self, value: Any) -> list[Any]:
        """The inverse of `shaped`, flattened."""
        if self.arity == GROUPS:
            return [item for group in value for item in group]
        if self.arity == MANY:
            return list(value)
        return [] if value is None else [value]


class ValueField(Field):
    """An operand or result field."""

    def __init__(
        self,
        rule: TypeConstraint | Same | Derived,
        arity: int,
        mlir_name: str,
        keyword_only: bool,
        effects: int,
    ) -> None:
        super().__init__(arity, mlir_name, keyword_only)
        self.rule = rule
        constraint = rule.constraint if isinstance(rule, (Same, Derived)) else rule
        if not isinstance(constraint, TypeConstraint):
            raise TypeError(f"expected a TypeConstraint, such as types.i32, not {constraint!r}")
        self.constraint = constraint
        self.is_pairwise = isinstance(rule, Same) and rule.pairwise
        self.effects = effects
        self.slot = 0  # among operand and result fields together

    def values(self, op: Operation) -> list[Value]:
        raise NotImplementedError

    def first(self, op: Operation) -> Value | None:
        raise NotImplementedError


@final
class OperandField(ValueField):
    def __init__(
        self,
        rule: TypeConstraint | Same | Derived,
        arity: int,
        mlir_name: str = "",
        keyword_only: bool = False,
        effects: int = 0,
        group_sizes: str = "",
    ) -> None:
        super().__init__(rule, arity, mlir_name, keyword_only, effects)
        self.group_sizes = group_sizes  # for GROUPS, the attribute that holds their sizes

    def copy(self) -> Field:
        return OperandField(
            self.rule, self.arity, self.mlir_name, self.keyword_only, self.effects, self.group_sizes
        )

    def uses(self, op: Operation) -> list[Use]:
        start, end = self.span(op, len(op.uses))
        return [op.uses[index] for index in range(start, end)]

    def values(self, op: Operation) -> list[Value]:
        start, end = self.span(op, len(op.uses))
        return [op.uses[index].value for index in range(start, end)]

    def first(self, op: Operation) -> Value | None:
        start, end = self.span(op, len(op.uses))
        return op.uses[start].value if start < end else None

    def groups(self, op: Operation) -> list[list[Value]]:
        values = self.values(op)
        groups: list[list[Value]] = []
        start = 0
        for size in sizes_in(op, self.group_sizes):
            groups.append(values[start : start + size])
            start += size
        return groups

    def group_uses(self, op: Operation, group: int) -> list[Use]:
        """The uses behind one of `groups`, found without listing the others."""
        sizes = op.attr_table.get(self.group_sizes)
        starts = _GROUP_STARTS.get(sizes)
        if starts is None:
            starts = _GROUP_STARTS[sizes] = [0]
            for size in sizes_in(op, self.group_sizes):
                starts.append(starts[-1] + size)
        start = self.span(op, len(op.uses))[0]
        return list(op.uses[start + starts[group] : start + starts[group + 1]])

    def get(self, op: Operation) -> object:
        check_alive(op)
        if self.arity <= OPTIONAL:
            return self.first(op)
        return self.values(op) if self.arity == MANY else self.groups(op)

    def set(self, op: Operation, value: Any) -> None:
        values: list[Value] = self.listed(value)
        start, end = self.span(op, len(op.uses))
        operands = op.operands
        set_operands(op, operands[:start] + values + operands[end:])
        if self.segments:
            sizes = sizes_in(op, self.segments)
            sizes[self.index] = len(values)
            set_attr(op, self.segments, sizes_attribute(sizes))
        if self.arity == GROUPS:
            set_attr(op, self.group_sizes, sizes_attribute([len(group) for group in value]))


@final
class ResultField(ValueField):
    def __init__(
        self,
        rule: TypeConstraint | Same | Derived,
        arity: int,
        mlir_name: str = "",
        effects: int = 0,
        hint: str = "",
    ) -> None:
        super().__init__(rule, arity, mlir_name, False, effects)
        self.hint = hint  # what the printer calls the value

    def copy(self) -> Field:
        return ResultField(self.rule, self.arity, self.mlir_name, self.effects, self.hint)

    def values(self, op: Operation) -> list[Value]:
        start, end = self.span(op, len(op.results))
        return [op.results[index] for index in range(start, end)]

    def first(self, op: Operation) -> Value | None:
        start, end = self.span(op, len(op.results))
        return op.results[start] if start < end else None

    def get(self, op: Operation) -> object:
        check_alive(op)
        return self.first(op) if self.arity <= OPTIONAL else self.values(op)


@final
class AttributeField(Field):
    """An attribute field. With arity ONE, a default is stored in the op; with OPTIONAL, implied."""

    def __init__(
        self,
        constraint: AttrConstraint,
        arity: int,
        mlir_name: str = "",
        keyword_only: bool = False,
        default: object = None,
    ) -> None:
        super().__init__(arity, mlir_name, keyword_only)
        if not isinstance(constraint, AttrConstraint):
            raise TypeError(f"expected an AttrConstraint, such as attrs.i32, not {constraint!r}")
        self.constraint = constraint
        self.is_flag = constraint.kind is UnitAttr
        self.default = None if default is None else constraint.to_attribute(default)
        self.is_required = arity == ONE and default is None

    def copy(self) -> Field:
        return AttributeField(
            self.constraint, self.arity, self.mlir_name, self.keyword_only, self.default
        )

    def to_attribute(self, value: object) -> Attribute | None:
        if self.is_flag:
            return UNIT if value else None
        if value is None:
            return self.default if self.arity == ONE else None
        return self.constraint.to_attribute(value)

    def to_value(self, attribute: Attribute | None) -> object:
        if self.is_flag:
            return attribute is not None
        if attribute is None:
            attribute = self.default
        return None if attribute is None else self.constraint.to_value(attribute)

    def get(self, op: Operation) -> object:
        return self.to_value(op.attr_table.get(self.mlir_name))

    def set(self, op: Operation, value: Any) -> None:
        set_attr(op, self.mlir_name, self.to_attribute(value))


@final
class RegionField(Field):
    """A region field, whose regions have from `min_blocks` to `max_blocks` (-1: any) blocks."""

    def __init__(
        self, arity: int, mlir_name: str = "", min_blocks: int = 0, max_blocks: int = -1
    ) -> None:
        super().__init__(arity, mlir_name, False)
        self.is_required = False
        self.min_blocks = min_blocks
        self.max_blocks = max_blocks

    def copy(self) -> Field:
        return RegionField(self.arity, self.mlir_name, self.min_blocks, self.max_blocks)

    def get(self, op: Operation) -> object:
        check_alive(op)
        start, end = self.span(op, len(op.regions))
        return op.regions[start] if self.arity == ONE else list(op.regions[start:end])


@final
class SuccessorField(Field):
    """A successor field. `forwards` names the operand field that is passed to it."""

    def __init__(self, arity: int, forwards: str = "", keyword_only: bool = False) -> None:
        super().__init__(arity, "", keyword_only)
        self.forwards = forwards

    def copy(self) -> Field:
        return SuccessorField(self.arity, self.forwards, self.keyword_only)

    def get(self, op: Operation) -> object:
        check_alive(op)
        start, end = self.span(op, len(op.successors))
        return self.shaped(list(op.successors[start:end]))

    def set(self, op: Operation, value: Any) -> None:
        start, end = self.span(op, len(op.successors))
        blocks = list(op.successors)
        set_successors(op, blocks[:start] + self.listed(value) + blocks[end:])
