"""What the folds of `vector.extract` and `vector.insert` share."""

from __future__ import annotations

from pyopt.dialects.vector.ops import POISON_INDEX, Extract, Insert
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, as_mixed, split_mixed
from pyopt.ir import Type


def set_position(op: Extract | Insert, position: Sequence[Mixed]) -> None:
    op.static_position, op.dynamic_position = split_mixed(position)


def is_poison_position(op: Extract | Insert) -> bool:
    is_dynamic_poison = any(index.const == POISON_INDEX for index in op.dynamic_position)
    return is_dynamic_poison or POISON_INDEX in op.static_position


def fold_constant_position(op: Extract | Insert, whole: Type) -> bool:
    """Turns constant indices into numbers, unless they are out of bounds. Tells if any were."""
    if not op.dynamic_position:
        return False
    old = op.position
    new = [
        number if isinstance(number, int) and 0 <= number < size else index
        for index, number, size in zip(old, map(as_mixed, old), whole.shape)
    ]
    if new != old:
        set_position(op, new)
    return new != old
