"""The lattice of constants, for sparse conditional constant propagation."""

from __future__ import annotations

from pyopt.analysis.dataflow import Lattice
from pyopt.hints import Callable, Sequence
from pyopt.ir import CONSTANT, Attribute, Dialect, Operation, Value
from pyopt.ir.operation import create_operation, destroy
from pyopt.rewrite.folding import fold, may_fold


class Constant:
    """The constant that a value always is, if any, and the dialect that can make it."""

    def __init__(self, attribute: Attribute | None, dialect: Dialect | None) -> None:
        self.attribute = attribute
        self.dialect = dialect


VARYING = Constant(None, None)


class Constants(Lattice[Constant]):
    """Evaluates an op by its fold."""

    def unknown(self, value: Value) -> Constant:
        return VARYING

    def join(self, value: Value, old: Constant, new: Constant) -> Constant:
        return old if old.attribute is new.attribute else VARYING

    def integer(self, fact: Constant) -> int | None:
        number = None if fact.attribute is None else fact.attribute.scalar
        return number if isinstance(number, int) else None

    def evaluate(
        self, op: Operation, known: Callable[[Value], Constant]
    ) -> Sequence[Constant] | None:
        dialect = op.definition.dialect
        if op.has_trait(CONSTANT):
            constant = op.result.constant
            return None if constant is None else [Constant(constant, dialect)]
        if not may_fold(op):
            return None
        stand_ins = {value: _stand_in(value, known(value).attribute) for value in op.operands}
        originals = {stand_in: value for value, stand_in in stand_ins.items()}
        return [
            known(originals.get(item, item)) if isinstance(item, Value) else Constant(item, dialect)
            for item in _fold_copy(op, [stand_ins[value] for value in op.operands]) or ()
        ]


def _stand_in(value: Value, constant: Attribute | None) -> Value:
    """A value that is defined as `value` is, and looks like `constant` to a fold."""
    if constant is None or value.constant is not None:
        return value
    stand_in = Value(value.type, value.index, value.producer, value.owner)
    stand_in.constant = constant
    return stand_in


def _fold_copy(op: Operation, operands: list[Value]) -> list[Value | Attribute] | None:
    """A fold may change its op, so it gets a copy that no block or use list holds."""
    copy = create_operation(op.definition, operands, op.types, op.attr_table)
    for use in copy.uses:
        use.unlink()
    copy.parent = op.parent
    try:
        return fold(copy)
    finally:
        copy.parent = None
        destroy(copy)
